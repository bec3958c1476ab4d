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
import type { Regl } from 'regl';
import { createPage, type Page } from './page.ts';

/** What every scene starts from: a page, a context, and a world with one camera. */
export interface Stage extends Page {
  canvas: HTMLCanvasElement;
  regl: Regl;
  /** Whether to spend on quality: by default, only where there is a GPU. */
  fine: boolean;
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

export function createStage(capacity: number): Stage {
  const page = createPage();
  for (const name of ['Frame', 'CPU', 'Visible', 'Draws']) page.report(name, '');
  const canvas = document.querySelector('canvas') as HTMLCanvasElement;
  // Without a GPU, the scenes do without multisampling and fine bakes, unless the address ends in `?fine`.
  const fine = new URLSearchParams(location.search).has('fine') || !isSoftwareDriver();
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: fine });
  if (!gl) throw new Error('The sandbox needs WebGL2, and this browser has it switched off or lacks it.');
  const regl = wrapContext(gl, ['WEBGL_depth_texture']);
  // The billboards would come back by themselves, but the sky and the ground keep no copy of their data.
  regl.on('restore', () => location.reload());

  const world = createWorld();
  const stores = setupBillboards(world, { capacity });
  const camera = addEntity(world);
  addCamera(world, camera, { viewport: canvas });
  const clock = { speed: 1, time: 0, delta: 0, realDelta: 0, frameMs: 0, movedAt: -Infinity, busy: false };
  return {
    ...page,
    canvas,
    regl,
    fine,
    world,
    stores,
    camera,
    BillboardSystem: createBillboardSystem(world),
    RenderSystem: createRenderSystem(world, regl),
    clock,
    timing: { delta: () => clock.delta },
  };
}

function isSoftwareDriver(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  const renderer = info && gl?.getParameter(info.UNMASKED_RENDERER_WEBGL);
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|basic render/i.test(renderer);
}
