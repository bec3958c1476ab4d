import { addEntity, createWorld } from 'bitecs';
import {
  addBillboard,
  addCamera,
  addImage,
  type BillboardOptions,
  Blend,
  createBillboardSystem,
  createSharedRenderSystem,
  type SharedRenderOptions,
  type SharingOptions,
  setupBillboards,
} from 'bitecs-billboards';
import { expect, inject, onTestFinished } from 'vitest';

export const SIZE = 16;

export function readBytes(gl: WebGLRenderingContext | WebGL2RenderingContext, width = SIZE, height = width) {
  const bytes = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  expect(gl.getError()).toBe(gl.NO_ERROR);
  return bytes;
}

/** From 0 to 1; y runs up. */
export const colorAt = (bytes: Uint8Array, x: number, y: number, width = SIZE) =>
  Array.from(bytes.subarray((y * width + x) * 4, (y * width + x) * 4 + 3), (byte) => byte / 255);

/** A context that the test owns, as a game would. Typed as WebGL2 in both runs. */
export function createGameContext() {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
  const attributes = { antialias: false, stencil: true, preserveDrawingBuffer: true };
  const gl = canvas.getContext(
    inject('webgl') === 2 ? 'webgl2' : 'webgl',
    attributes,
  ) as WebGL2RenderingContext;
  const breaker = gl.getExtension('WEBGL_lose_context')!;
  onTestFinished(() => breaker.loseContext());
  return gl;
}

export function joinGame(gl: WebGL2RenderingContext, sharing?: SharingOptions) {
  const world = createWorld();
  const stores = setupBillboards(world, { capacity: 100 });
  const camera = addEntity(world);
  addCamera(world, camera, { viewport: gl.canvas, fovY: Math.PI / 2, near: 1, far: 10 });
  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createSharedRenderSystem(world, gl, sharing);
  onTestFinished(stores.destroy);

  function spawn(options: BillboardOptions) {
    const eid = addEntity(world);
    addBillboard(world, eid, options);
    return eid;
  }

  /** Overlapping quads in every blend state, with an image that shows a wrong filter, flip or row length. */
  function populate() {
    const data = Uint8Array.from({ length: 5 * 3 * 4 }, (_, at) =>
      at % 4 === 3 ? 150 + at : (at * 47) % 256,
    );
    const frame = addImage(world, { width: 5, height: 3, data });
    [Blend.Cutout, Blend.Alpha, Blend.Multiply, Blend.Screen].forEach((blend, nth) => {
      spawn({
        position: [nth * 0.8 - 1.2, (nth % 2) - 0.5, -3 + nth * 0.1],
        size: [3, 3],
        scale: [nth === 1 ? -1 : 1, 1, 1],
        frame,
        blend,
      });
    });
  }

  const draw = (options?: SharedRenderOptions) => RenderSystem(BillboardSystem(world), options);
  return { ...stores, destroy: stores.destroy, world, camera, RenderSystem, spawn, populate, draw };
}

export function clear(gl: WebGL2RenderingContext, depth = 1) {
  gl.clearColor(0.2, 0.2, 0.2, 1);
  gl.clearDepth(depth);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
}

const heard = (target: EventTarget, type: string) =>
  new Promise((resolve) => target.addEventListener(type, () => setTimeout(resolve), { once: true }));

/** Runs `whileLost` both before and after the page hears of the loss. */
export async function loseAndRestore(
  gl: WebGLRenderingContext | WebGL2RenderingContext,
  whileLost = () => {},
) {
  const breaker = gl.getExtension('WEBGL_lose_context')!;
  breaker.loseContext();
  whileLost();
  await heard(gl.canvas, 'webglcontextlost');
  whileLost();
  breaker.restoreContext();
  await heard(gl.canvas, 'webglcontextrestored');
}
