import { readRendererName } from '../../browser/renderer.ts';
import type { Enter, Lane, Race } from '../race.ts';
import { races } from '../races/index.ts';
import { phoneRaces } from '../races/phone.ts';
import { type Scene } from '../scenes/scene.ts';
import { countInView } from './count-in-view.ts';
import { createGpuTimer, type GpuTimer } from './gpu-timer.ts';
import { watchDraws, watchGpuMemory } from './watch-gl.ts';

const STRETCH_MS = 60;
/** Two ticks of the coarsest common timer. Much longer, and the frames would queue up behind their uploads. */
const BURST_MS = 2;

const canvas = document.createElement('canvas');
const pixel = new Uint8Array(4);
const tally = watchDraws();

let race: Race;
let lane: Lane;
let scene: Scene;
let enter: Enter;
let drawFrame: () => void;
let gl: WebGLRenderingContext | null;
let gpuTimer: GpuTimer | undefined;
let gpuBytes = () => NaN;
let heapAtStart = NaN;

/** Chromium counts the contents of typed arrays in this too. */
const heapBytes = () =>
  (performance as unknown as { memory: { usedJSHeapSize: number } }).memory.usedJSHeapSize;

async function liveHeapBytes() {
  // Typed arrays are freed on another thread, some time after a collection.
  for (let round = 0; round < 3; round++) {
    (window as unknown as { gc(): void }).gc();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return heapBytes();
}

const waitForGl = () => gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);

/** ANGLE holds uploads back until a draw needs them. With every draw dropped, they would pile up without end. */
function settleGl() {
  const { draws, quads } = tally;
  tally.real = true;
  if (draws > 0) gl?.drawArrays(gl.TRIANGLES, 0, 3);
  Object.assign(tally, { real: false, draws, quads });
  waitForGl();
}

function playFrame() {
  tally.draws = tally.quads = 0;
  gpuTimer?.begin();
  drawFrame();
  gpuTimer?.end();
  if (tally.real) waitForGl();
}

function timeFrame(frame: number) {
  scene.advance(frame);
  const heapBefore = race.weighs ? heapBytes() : NaN;
  const start = performance.now();
  playFrame();
  const milliseconds = performance.now() - start;
  const allocated = race.weighs ? heapBytes() - heapBefore : NaN;
  // Untimed, or one frame's uploads would hold up the next frame, or the next contender.
  if (!tally.real) settleGl();
  return { milliseconds, allocated };
}

/**
 * For coarse timers: the mean of many frames. Quick ones run back to back in bursts, within which the timer's
 * rounding cancels out. They play to and fro, so that quick and slow contenders see the same ones.
 */
function timeStretch(frames: number[]) {
  const toAndFro = [...frames, ...frames.toReversed()];
  const deadline = performance.now() + STRETCH_MS;
  let [played, total, burstEnd] = [0, 0, 1];
  while (played % toAndFro.length !== frames.length || performance.now() < deadline) {
    scene.advance(toAndFro[played++ % toAndFro.length]);
    const start = performance.now();
    playFrame();
    total += performance.now() - start;
    if (tally.real || played < burstEnd) continue;
    settleGl();
    // By count: a burst that ended when the timer said so would always be rounded up.
    burstEnd += Math.ceil((played * BURST_MS) / Math.max(total, BURST_MS));
  }
  if (!tally.real) settleGl();
  return { milliseconds: total / played, allocated: NaN };
}

/** What the referee can ask of a realm. */
const runner = {
  async load(raceName: string, laneName: string) {
    race = [...races, ...phoneRaces].find(({ name }) => name === raceName)!;
    lane = race.lanes.find(({ name }) => name === laneName)!;
    enter = await lane.load();
    scene = lane.scene();
    const { x, y, width, height } = scene.shots.at(-1)!.viewport;
    Object.assign(canvas, { width: x + width, height: y + height });
    if (race.weighs) [gpuBytes, heapAtStart] = [watchGpuMemory(), await liveHeapBytes()];
  },

  /** Returns the milliseconds from nothing to the end of the first frame. */
  async setUp(pastFrames: number) {
    const start = performance.now();
    // Baking an impostor needs its draws.
    tally.real = true;
    drawFrame = await enter(canvas, scene);
    tally.real = false;
    const built = performance.now() - start;
    gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
    const first = -1 - pastFrames;
    const milliseconds = built + timeFrame(first).milliseconds;
    for (let frame = first + 1; frame < 0; frame++) timeFrame(frame);
    if (gl && race.wholeFrameOn === 'gpu') gpuTimer = createGpuTimer(gl);
    return milliseconds;
  },

  /** Repeats the current frame. A quick contender needs more frames to be compiled than a slow one can afford. */
  limberUp(milliseconds: number) {
    for (const end = performance.now() + milliseconds; performance.now() < end; settleGl()) drawFrame();
  },

  async run(first: number, count: number, real: boolean) {
    tally.real = real;
    const frames = Array.from({ length: count }, (_, index) => first + index);
    const samples = crossOriginIsolated ? frames.map(timeFrame) : [timeStretch(frames)];
    return { samples, gpuTimes: (await gpuTimer?.collect()) ?? [] };
  },

  async finish() {
    const error = gl?.getError();
    if (error) throw new Error(`${lane.name} left GL error 0x${error.toString(16)}.`);
    const heap = race.weighs ? (await liveHeapBytes()) - heapAtStart : NaN;
    const { quads, draws } = tally;
    return {
      quads,
      draws,
      inView: countInView(scene),
      heap,
      gpu: gpuBytes(),
      renderer: readRendererName(),
      fineTimers: crossOriginIsolated,
    };
  },

  /** Draws one more frame, for real, and returns it as a data URL. */
  takePicture(frame: number) {
    tally.real = true;
    timeFrame(frame);
    return canvas.toDataURL();
  },
};

export type Runner = typeof runner;
Object.assign(window, { runner });
