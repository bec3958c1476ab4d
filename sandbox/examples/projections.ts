import { addEntity, createWorld } from 'bitecs';
import {
  addBillboard,
  addCamera,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  setupBillboards,
} from 'bitecs-billboards';
import { mat4 } from 'gl-matrix';
import createREGL from 'regl';
import { addDiscs, type DrawFrame, NIGHT } from './scenery.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  setupBillboards(world, { capacity: 1000 });
  addDiscs(world);
  addBillboard(world, addEntity(world), { position: [0, 4e5, -1e6], size: 1.5e5, color: [1, 1, 0] });

  const view = mat4.lookAt(mat4.create(), [0, 0, 5], [0, 0, 0], [0, 1, 0]);
  const projection = mat4.create();
  addCamera(world, addEntity(world), { view, projection, viewport: canvas });

  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);
  return (seconds) => {
    mat4.perspective(projection, Math.PI / 3, canvas.width / canvas.height, 1, Infinity);
    // Slides the lens sideways.
    projection[8] = 0.5 * Math.sin(seconds);
    regl.clear({ color: NIGHT, depth: 1 });
    RenderSystem(BillboardSystem(world));
  };
}
