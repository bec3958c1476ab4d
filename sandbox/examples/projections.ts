import { addEntity, createWorld } from 'bitecs';
import {
  addBillboard,
  addCamera,
  addImage,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  setupBillboards,
} from 'bitecs-billboards';
import { mat4 } from 'gl-matrix';
import createREGL from 'regl';
import { addTrees, type DrawFrame, drawDisc, NIGHT } from './scenery.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  setupBillboards(world, { capacity: 1000 });
  const avenue = Array.from({ length: 300 }, (_, nth) => [nth % 2 ? 5 : -5, 3 - nth * 1.5]);
  addTrees(world, avenue, 1000);
  const moon = { position: [0, 3.5e5, -1e6], size: 2e5, color: [1, 1, 0.7] };
  addBillboard(world, addEntity(world), { ...moon, frame: addImage(world, drawDisc()) });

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
