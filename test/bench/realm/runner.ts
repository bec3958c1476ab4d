import type { Enter, Lane, Race } from '../race.ts';
import { races } from '../races/index.ts';
import { type Scene } from '../scenes/scene.ts';
import { countInView } from './count-in-view.ts';
import { watchDraws, watchGpuMemory } from './watch-gl.ts';

const canvas = document.createElement('canvas');
const pixel = new Uint8Array(4);
const tally = watchDraws();

let race: Race;
let lane: Lane;
let scene: Scene;
let enter: Enter;
let drawFrame: () => void;
let gl: WebGLRenderingContext | null;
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

function timeFrame(frame: number) {
  scene.advance(frame);
  tally.draws = tally.quads = 0;
  const heapBefore = race.weighs ? heapBytes() : NaN;
  const start = performance.now();
  drawFrame();
  if (tally.real) waitForGl();
  const milliseconds = performance.now() - start;
  const allocated = race.weighs ? heapBytes() - heapBefore : NaN;
  // Untimed, or one frame's uploads would hold up the next frame, or the next contender.
  if (!tally.real) settleGl();
  return { milliseconds, allocated };
}

/** What the referee can ask of a realm. */
const runner = {
  async load(raceName: string, laneName: string) {
    if (!crossOriginIsolated)
      throw new Error('Timers are too coarse: the page is not cross-origin isolated.');
    race = races.find(({ name }) => name === raceName)!;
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
    return milliseconds;
  },

  /** Repeats the current frame. A quick contender needs more frames to be compiled than a slow one can afford. */
  limberUp(milliseconds: number) {
    for (const end = performance.now() + milliseconds; performance.now() < end; settleGl()) drawFrame();
  },

  run(first: number, count: number, real: boolean) {
    tally.real = real;
    return Array.from({ length: count }, (_, index) => timeFrame(first + index));
  },

  async finish() {
    const error = gl?.getError();
    if (error) throw new Error(`${lane.name} left GL error 0x${error.toString(16)}.`);
    const heap = race.weighs ? (await liveHeapBytes()) - heapAtStart : NaN;
    return { quads: tally.quads, draws: tally.draws, inView: countInView(scene), heap, gpu: gpuBytes() };
  },

  /** Draws one more frame, for real, and returns it as a data URL. */
  takePicture(frame: number) {
    runner.run(frame, 1, true);
    return canvas.toDataURL();
  },
};

export type Runner = typeof runner;
Object.assign(window, { runner });
