import { bareBitecs, billboardsWith, product } from '../contenders/index.ts';
import type { Figure, Lane, Race } from '../race.ts';
import { forest } from '../scenes/forest.ts';
import { MILLION, ownBytes } from './static.ts';

const PATTERNS = ['random', 'strip'] as const;
const PER_FRAME = 1000;

type Pattern = (typeof PATTERNS)[number];

function streaming(pattern: Pattern): Race {
  const trees = (count: number) => () => forest(MILLION, { static: true, churn: { count, pattern } });
  const steady = { ...product, name: 'steady', scene: trees(0) };
  // This world has no capacity to spare, so its table of clusters grows once, in the first few hundred frames.
  const early = { ...product, name: 'as streaming starts', scene: trees(PER_FRAME) };
  const late = { ...early, name: 'after 500 frames of it', pastFrames: 500 };
  const pooled = { ...late, ...billboardsWith({ pooled: true }, 'the same, reusing the entities') };
  const share = { ...bareBitecs, scene: trees(PER_FRAME) };
  return {
    name: `streaming-${pattern}-1m`,
    frames: 300,
    lanes: [steady, early, late, pooled, share],
    figures: (results) =>
      [early, late, pooled, share].map((lane) => ({
        label: `p99 over a steady frame, ${lane.name}`,
        value: results(lane).p99 / results(steady).median,
        unit: '×',
        atMost: lane === share ? undefined : 5,
      })),
  };
}

/** Every tree is replaced ten times over. Then the old world races a new one over the same steady frames. */
function longChurn(pattern: Pattern): Race {
  const count = 100_000;
  const scene = (untilFrame: number) => () =>
    forest(count, { static: true, churn: { count: PER_FRAME, pattern, untilFrame } });
  const pair = (when: string, history: Pick<Lane, 'scene' | 'pastFrames'>) =>
    [product, bareBitecs].map((contender) => ({
      ...contender,
      ...history,
      name: `${contender.name}, ${when}`,
    }));
  // The new world lives as many frames, so that the JIT has seen as much of it.
  const pastFrames = (10 * count) / PER_FRAME;
  const [before, bareBefore] = pair('without churn', { scene: scene(-Infinity), pastFrames });
  const [after, bareAfter] = pair('after churn', { scene: scene(0), pastFrames });
  const growth = (label: string, value: number): Figure => ({ label, value, unit: '×', atMost: 1.1 });
  return {
    name: `long-churn-${pattern}-100k`,
    frames: 200,
    weighs: true,
    lanes: [before, after, bareBefore, bareAfter],
    figures: (results) => [
      growth('frame time, after over before', results(after).median / results(before).median),
      growth(
        "the module's memory, after over before",
        ownBytes(results(after), results(bareAfter)) / ownBytes(results(before), results(bareBefore)),
      ),
    ],
  };
}

export const streamingRaces: Race[] = [...PATTERNS.map(streaming), ...PATTERNS.map(longChurn)];
