import type { Regl } from 'regl';
import { checkOptionNames } from '../../components/ecs/checks.ts';
import {
  type Bake,
  type BakeLayout,
  checkLayout,
  rowStart,
  tileSize,
} from '../../components/resources/bake.ts';
import { isTranslucent, type LoadedModel } from '../../components/resources/model.ts';
import { fillDepth, type Tile } from '../../systems/impostors/baked/fill-depth.ts';
import { sharpenCoverage } from '../../systems/impostors/baked/sharpen.ts';
import { viewDirection } from '../../systems/impostors/baked/view-grid.ts';
import { type Capture, createCapture, createTarget } from '../../systems/impostors/mesh/capture.ts';
import { uploadModel } from '../../systems/impostors/mesh/gpu-model.ts';
import { type CaptureView, frameCapture, fromBehind } from '../../systems/impostors/model/capture-view.ts';
import { checkExtensions, createGpu, type Gpu, releaseAll } from '../../systems/render/gpu.ts';
import { turnsOf } from '../hosts/turns.ts';
import { type Model, readModel } from './read-model.ts';

export interface BakeOptions extends Partial<BakeLayout> {
  /** Called after each view, with the share that is done. */
  onProgress?: (fraction: number) => void;
  /** Cancels the bake, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** How long a bake holds the page before it lets a frame through. */
const SLICE_MS = 8;
const LOST_CONTEXT_POLL_MS = 50;
/** Players mostly stand on the ground that the model stands on, and flat ground changes fastest when seen from low down. */
const HEMISPHERE_FLATTENING = 0.6;

/** A message, since a hidden tab runs timers only once a second. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).finally(() => port1.close());
}

/** Returns what bakes one view. */
function createBaker(gpu: Gpu, loaded: LoadedModel, bake: Bake): (view: number) => void {
  const pixels = tileSize(bake);
  const targets = { color: createTarget(gpu, pixels), surface: createTarget(gpu, pixels) };
  // Of the back only the depth is kept, which needs fewer samples.
  const [fine, coarse] = [pixels > 512 ? 2 : 4, 2].map((samples) =>
    createCapture(gpu, targets, pixels, samples),
  );
  const { parts } = uploadModel(gpu, loaded);

  function picture(capture: Capture, captureView: CaptureView): Tile {
    capture(loaded, parts, captureView, { x: 0, y: 0, pixels });
    const [color, surface] = [targets.color, targets.surface].map((framebuffer) =>
      gpu.regl.read({ framebuffer, x: 0, y: 0, width: pixels, height: pixels }),
    );
    return { color, surface };
  }

  return (view) => {
    const captureView = frameCapture(loaded.outline, viewDirection(bake, view), 0, pixels);
    const front = picture(fine, captureView);
    const thickness = fillDepth(front, picture(coarse, fromBehind(captureView)), pixels);
    sharpenCoverage(front.color, front.surface, pixels);
    bake.windows.splice(view * 4, 4, ...captureView.window);
    for (let row = 0; row < pixels; row++) {
      const [start, end, to] = [row * pixels, (row + 1) * pixels, rowStart(bake, view, row)];
      bake.color.set(front.color.subarray(start * 4, end * 4), to);
      bake.surface.set(front.surface.subarray(start * 4, end * 4), to);
      bake.thickness?.set(thickness.subarray(start, end), to / 4);
    }
  };
}

/** Pictures a model from a grid of directions, a few at a time. If the context is lost, it waits for its return. */
export async function bakeModel(regl: Regl, model: Model, options: BakeOptions = {}): Promise<Bake> {
  checkOptionNames('bakeModel', options, ['grid', 'size', 'sphere', 'onProgress', 'signal']);
  const { grid = 12, size = 1024, sphere = false, onProgress, signal } = options;
  checkLayout({ grid, size, sphere });
  checkExtensions(regl);
  const loaded = readModel(model);
  const [color, surface] = [new Uint8Array(size * size * 4), new Uint8Array(size * size * 4)];
  const bake: Bake = {
    grid,
    size,
    sphere,
    flattening: sphere ? 1 : HEMISPHERE_FLATTENING,
    bounds: loaded.bounds,
    windows: [],
    color,
    surface,
    thickness: new Uint8Array(size * size),
  };
  if (isTranslucent(loaded)) bake.translucent = true;

  const gpu = createGpu(regl);
  let bakeView: ((view: number) => void) | undefined;
  let destroyed = false;
  function dropBaker(): void {
    releaseAll(gpu);
    bakeView = undefined;
  }
  const listeners = [
    regl.on('lost', dropBaker),
    regl.on('destroy', () => {
      destroyed = true;
      gpu.owned.clear();
    }),
  ];

  try {
    for (let view = 0, sliceEnd = 0; view < grid * grid;) {
      if (performance.now() > sliceEnd) {
        await nextTask();
        sliceEnd = performance.now() + SLICE_MS;
      }
      signal?.throwIfAborted();
      if (destroyed)
        throw new Error('The regl was destroyed during the bake. Cancel a bake with its signal.');
      // On a shared context, each call by itself would save and restore the game's state.
      if (!regl._gl.isContextLost())
        turnsOf(regl).visit(() => (bakeView ??= createBaker(gpu, loaded, bake))(view));
      // Asked again, since a context that is lost during a view reads back blank.
      if (regl._gl.isContextLost()) await new Promise((resolve) => setTimeout(resolve, LOST_CONTEXT_POLL_MS));
      else {
        view++;
        onProgress?.(view / (grid * grid));
      }
    }
  } finally {
    dropBaker();
    for (const listener of listeners) listener.cancel();
  }
  if (color.some(Boolean)) return bake;
  throw new Error('The model showed in no view. Check its cutoff and alpha, or its bounds and draw.');
}
