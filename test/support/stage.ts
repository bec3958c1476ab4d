import { addEntity, createWorld, type World } from 'bitecs';
import {
  addBillboard,
  addCamera,
  addImage,
  type BillboardOptions,
  type CameraOptions,
  createBillboardSystem,
  createRenderSystem,
  type ImageOptions,
  type RenderOptions,
  setupBillboards,
} from 'bitecs-billboards';
import type { Regl } from 'regl';
import { expect, inject, onTestFinished } from 'vitest';
import { createContext } from './context.ts';

export const RED = [1, 0, 0];
export const GREEN = [0, 1, 0];
export const BLUE = [0, 0, 1];
export const BLACK = [0, 0, 0];
export const WHITE = [1, 1, 1];

/** By which of red, green and blue are on. */
const LETTERS = '.rgybmcw';

interface StageOptions {
  pixels?: number;
  height?: number;
  capacity?: number;
  background?: number[];
  antialias?: boolean;
  extensions?: string[];
  /** By default the camera is at the origin, looks along −z, and sees 90°. */
  camera?: CameraOptions;
}

interface SpawnOptions extends BillboardOptions {
  z?: number;
  /** The share of the default camera's view that the quad's height fills. */
  screenFraction?: number;
}

/** Whether three.js draws this run's stages. Then there is one camera, no `colorSpace`, and no draw without a tick. */
export const onThree = inject('backEnd') === 'three';
const joinStage = onThree && (await import('./three-stage.ts')).joinStage;

function setUpRegl(world: World, regl: Regl, aim: CameraOptions) {
  const camera = addEntity(world);
  addCamera(world, camera, aim);
  return { regl, camera, RenderSystem: createRenderSystem(world, regl), release: () => regl.destroy() };
}

/** A real world drawn to a few real pixels. It cleans up when the test ends. */
export function createStage(options: StageOptions = {}) {
  const {
    pixels: width = 4,
    height = width,
    capacity = 1000,
    background = BLACK,
    antialias = false,
  } = options;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const world = createWorld();
  const stores = setupBillboards(world, { capacity });
  const attributes = { antialias, preserveDrawingBuffer: true };
  const aim = { viewport: canvas, fovY: Math.PI / 2, ...options.camera };
  const { regl, camera, RenderSystem, release } = joinStage
    ? joinStage(world, canvas, attributes, aim)
    : setUpRegl(world, createContext(canvas, attributes, options.extensions), aim);
  const gl = regl._gl;
  const BillboardSystem = createBillboardSystem(world);
  onTestFinished(() => {
    stores.destroy();
    release();
    // A page may hold only 16 contexts.
    gl.getExtension('WEBGL_lose_context')?.loseContext();
  });

  function spawn({ z = -1, screenFraction, ...billboard }: SpawnOptions = {}) {
    const eid = addEntity(world);
    const size = screenFraction === undefined ? undefined : -2 * z * screenFraction;
    addBillboard(world, eid, { position: [0, 0, z], size, ...billboard });
    return eid;
  }

  /** `texelAt` returns straight RGBA bytes; y runs down. */
  function image(
    imageWidth: number,
    imageHeight: number,
    texelAt: (x: number, y: number) => number[],
    more?: ImageOptions,
  ) {
    const data = new Uint8Array(imageWidth * imageHeight * 4);
    for (let index = 0; index < data.length / 4; index++)
      data.set(texelAt(index % imageWidth, Math.floor(index / imageWidth)), index * 4);
    return addImage(world, { width: imageWidth, height: imageHeight, data }, more);
  }

  function clear() {
    regl.clear({ color: [background[0], background[1], background[2], 1], depth: 1 });
  }

  /** RGBA bytes of the canvas, top row first. */
  function read() {
    const upward = regl.read({ x: 0, y: 0, width, height });
    expect(gl.getError()).toBe(gl.NO_ERROR);
    const bytes = new Uint8Array(upward.length);
    for (let row = 0; row < height; row++)
      bytes.set(upward.subarray(row * width * 4, (row + 1) * width * 4), (height - 1 - row) * width * 4);
    return bytes;
  }

  function draw(renderOptions?: RenderOptions) {
    clear();
    // three.js's render runs the tick itself.
    RenderSystem(onThree ? world : BillboardSystem(world), renderOptions);
    return read();
  }

  /** The picture as rows of letters: r, g, b, y, m, c, w, and a dot for black. */
  function letters(bytes = read()) {
    const letterAt = (at: number) =>
      LETTERS[+(bytes[at] > 127) + 2 * +(bytes[at + 1] > 127) + 4 * +(bytes[at + 2] > 127)];
    return Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => letterAt((y * width + x) * 4)).join(''),
    );
  }

  /** Draws, and returns one pixel's colour from 0 to 1. By default the middle one. */
  function color(renderOptions?: RenderOptions, x = width >> 1, y = height >> 1) {
    const at = (y * width + x) * 4;
    return Array.from(draw(renderOptions).subarray(at, at + 3), (byte) => byte / 255);
  }

  const render = (renderOptions?: RenderOptions) => letters(draw(renderOptions));
  return {
    ...stores,
    canvas,
    regl,
    world,
    camera,
    BillboardSystem,
    RenderSystem,
    spawn,
    image,
    clear,
    read,
    draw,
    letters,
    color,
    render,
  };
}

export type Stage = ReturnType<typeof createStage>;

export function expectColor(actual: ArrayLike<number>, expected: number[], toleranceInBytes = 2) {
  const shown = Array.from(actual, (value, channel) =>
    Math.abs(value - expected[channel]) * 255 <= toleranceInBytes ? expected[channel] : value,
  );
  expect(shown).toEqual(expected);
}

/** The share of pixels in which some channel differs by more than `tolerance`. */
export function shareThatDiffers(a: Uint8Array, b: Uint8Array, tolerance = 0) {
  let different = 0;
  for (let at = 0; at < a.length; at += 4) {
    if ([0, 1, 2, 3].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > tolerance)) different++;
  }
  return different / (a.length / 4);
}
