import { judge, type Verdict } from './judge.ts';
import type { Lane, LaneResult, Race } from './race.ts';
import type { Runner } from './realm/runner.ts';

const TURNS = 10;
const TIMER_TICK_MS = 0.005;
const LIMBER_UP_MS = 400;
/** The product rounds each draw up to a whole run of quads, and keeps or culls statics by the cluster. */
const QUADS_PER_RUN = 64;
const CLUSTER_SLACK = 1.15;

/** A page or an iframe with a runner in it. */
export interface Realm {
  call<Name extends keyof Runner>(
    name: Name,
    ...values: Parameters<Runner[Name]>
  ): Promise<Awaited<ReturnType<Runner[Name]>>>;
  close(): Promise<void>;
}

export interface Host {
  openRealm(lane: Lane): Promise<Realm>;
  /** Leaves the peers out. */
  alone?: boolean;
  /** Overrides each race's own number. */
  frames?: number;
  /** Overrides the number of each lane that has a past. */
  pastFrames?: number;
  /** Called between the warm-up and the timed frames. */
  onWarm?(): Promise<void>;
  /** Called after the last timed frame. */
  onTimed?(): Promise<void>;
  onPicture?(lane: Lane, dataUrl: string): void;
}

export interface Outcome {
  name: string;
  measure: string;
  /** What the browser says it drew with. */
  renderer: string;
  frames: number;
  lanes: LaneResult[];
  figures: Verdict[];
  /** Reasons not to trust the times. */
  faults: string[];
}

type Timings = Awaited<ReturnType<Runner['run']>>;
type Finish = Awaited<ReturnType<Runner['finish']>>;

function quantile(values: number[], fraction: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * fraction) - 1];
}

/** A small scene's frame lasts a few ticks of the timer, so this interpolates among the times that tie. */
function medianTime(times: number[]) {
  const middle = quantile(times, 0.5);
  const below = times.filter((time) => time < middle - TIMER_TICK_MS / 2).length;
  const tied = times.filter((time) => Math.abs(time - middle) <= TIMER_TICK_MS / 2).length;
  return Math.max(0, middle + ((times.length / 2 - below) / tied - 0.5) * TIMER_TICK_MS);
}

/** The few frames that a troubled GPU did time are no fair sample. */
function medianGpuTime(times: number[]) {
  const known = times.filter((time) => time > 0);
  return known.length > times.length / 2 ? quantile(known, 0.5) : NaN;
}

/** Runs the same frames in every realm, a few at a time, so that a slow spell of the machine hits all alike. */
async function takeTurns(realms: Realm[], first: number, count: number, real: boolean) {
  const timings = realms.map((): Timings => ({ samples: [], gpuTimes: [] }));
  const perTurn = Math.max(3, Math.ceil(count / TURNS));
  for (let done = 0; done < count; done += perTurn) {
    for (const [index, realm] of realms.entries()) {
      const turn = await realm.call('run', first + done, Math.min(perTurn, count - done), real);
      timings[index].samples.push(...turn.samples);
      timings[index].gpuTimes.push(...turn.gpuTimes);
    }
  }
  return timings;
}

function findFaults(lane: Lane, { quads, draws, inView }: Finish) {
  if (lane.draws === 'unchecked') return [];
  // The clusters that cross the view's two sides count for more in a small forest. No peer gets that allowance.
  const alongSides = lane.peer ? 0 : 2 * Math.sqrt(inView.most * QUADS_PER_RUN);
  const [least, most] =
    lane.draws === 'all'
      ? [inView.all, inView.all]
      : [inView.least, Math.ceil(inView.most * CLUSTER_SLACK + alongSides) + draws * QUADS_PER_RUN];
  return quads >= least && quads <= most
    ? []
    : [`${lane.name} drew ${quads} quads, not ${least} to ${most}.`];
}

export async function runRace(race: Race, host: Host): Promise<Outcome> {
  const lanes = race.lanes.filter((lane) => !(host.alone && lane.peer));
  const frames = host.frames ?? race.frames;
  const warmUp = race.cold ? 0 : Math.ceil(frames / 2);
  const real = race.wholeFrameOn !== undefined;
  const realms: Realm[] = [];
  const setUps = lanes.map((): number[] => []);

  async function setUp(lane: Lane, index: number) {
    await realms[index]?.close();
    realms[index] = await host.openRealm(lane);
    await realms[index].call('load', race.name, lane.name);
    setUps[index].push(
      await realms[index].call('setUp', lane.pastFrames ? (host.pastFrames ?? lane.pastFrames) : 0),
    );
  }

  try {
    if (!race.setUps) await Promise.all(lanes.map(setUp));
    for (let heat = 0; heat < (race.setUps ?? 0); heat++) {
      for (const [index, lane] of lanes.entries()) await setUp(lane, index);
    }
    // Code allocates less as it is compiled, so lanes that are weighed must all see as many frames.
    if (!race.weighs && !race.cold)
      await Promise.all(realms.map((realm) => realm.call('limberUp', LIMBER_UP_MS)));
    await takeTurns(realms, 0, warmUp, real);
    await host.onWarm?.();
    const timings = await takeTurns(realms, warmUp, frames, real);
    await host.onTimed?.();

    const results: LaneResult[] = [];
    const faults: string[] = [];
    let renderer = '';
    for (const [index, lane] of lanes.entries()) {
      const finish = await realms[index].call('finish');
      const { samples, gpuTimes } = timings[index];
      const times = samples.map(({ milliseconds }) => milliseconds);
      const allocations = samples.map(({ allocated }) => allocated);
      results.push({
        name: lane.name,
        peer: lane.peer ?? false,
        median: finish.fineTimers ? medianTime(times) : quantile(times, 0.5),
        mean: times.reduce((sum, time) => sum + time) / times.length,
        p99: finish.fineTimers ? quantile(times, 0.99) : NaN,
        longest: finish.fineTimers ? quantile(times, 1) : NaN,
        gpuTime: medianGpuTime(gpuTimes),
        setUp: race.setUps ? quantile(setUps[index], 0.5) : NaN,
        quads: finish.quads,
        draws: finish.draws,
        heap: finish.heap,
        gpu: finish.gpu,
        allocated: quantile(allocations, 0.5),
      });
      renderer = finish.renderer;
      faults.push(...findFaults(lane, finish));
      if (host.onPicture && finish.draws > 0) {
        host.onPicture(lane, await realms[index].call('takePicture', warmUp + frames));
      }
    }
    const measure = real ? 'whole frame' : 'CPU frame';
    return {
      name: race.name,
      measure,
      renderer,
      frames,
      lanes: results,
      figures: judge(race, results, host.alone),
      faults,
    };
  } finally {
    for (const realm of realms) await realm?.close();
  }
}

export const hasMissed = ({ figures, faults }: Outcome) =>
  faults.length > 0 || figures.some(({ passed }) => passed === false);
