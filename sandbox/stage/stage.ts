import { addEntity, createWorld, type EntityId, type World } from 'bitecs';
import {
  addCamera,
  createBillboardSystem,
  createRenderSystem,
  type RenderSystem,
  type Stores,
  setupBillboards,
  wrapContext,
} from 'bitecs-billboards';
import type GUI from 'lil-gui';
import type { Regl } from 'regl';
import { createControls } from './controls.ts';
import { createPage, type Page } from './page.ts';

/** What every scene starts from: a page, a context, and a world with one camera. */
export interface Stage extends Page {
  gui: GUI;
  regl: Regl;
  world: World;
  stores: Stores;
  camera: EntityId;
  BillboardSystem: (world: World) => World;
  RenderSystem: RenderSystem;
  clock: Clock;
  /** What the timed systems take. */
  timing: { delta: () => number };
}

interface Clock {
  /** Multiplies the scene's time; 0 stops it. */
  speed: number;
  /** The scene's seconds: since the start, and of this tick. */
  time: number;
  delta: number;
  /** This tick's seconds at speed 1, for the camera. */
  realDelta: number;
  /** Smoothed, from one frame to the next. */
  frameMs: number;
  /** When the camera was last moved, on the clock of `performance.now`. */
  movedAt: number;
  /** Whether a long job is running. */
  busy: boolean;
}

const CONTEXT_LOST =
  'The browser has taken back the graphics memory of this page, as it may after a driver reset or with many tabs open. ' +
  'The scene starts again as soon as it can.';

export function createStage(capacity: number): Stage {
  const page = createPage();
  const { canvas, fine } = page;
  for (const name of ['Frame', 'CPU', 'Visible', 'Draws']) page.reportCost(name, '–');
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: fine }) as WebGL2RenderingContext;
  const regl = wrapContext(gl, ['WEBGL_depth_texture']);
  regl.on('lost', () => page.stop(CONTEXT_LOST));
  // The billboards would come back by themselves, but the sky and the ground keep no copy of their data.
  regl.on('restore', () => location.reload());

  const world = createWorld();
  const stores = setupBillboards(world, { capacity });
  const camera = addEntity(world);
  addCamera(world, camera, { viewport: canvas });
  const clock = { speed: 1, time: 0, delta: 0, realDelta: 0, frameMs: 0, movedAt: -Infinity, busy: false };
  return {
    ...page,
    gui: createControls(page),
    regl,
    world,
    stores,
    camera,
    BillboardSystem: createBillboardSystem(world),
    RenderSystem: createRenderSystem(world, regl),
    clock,
    timing: { delta: () => clock.delta },
  };
}
