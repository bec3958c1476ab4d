import { addEntity, createWorld } from 'bitecs';
import {
  addBillboard,
  addCamera,
  addImage,
  Blend,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  Facing,
  setupBillboards,
} from 'bitecs-billboards';
import createREGL from 'regl';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const regl = createREGL({ canvas, extensions: EXTENSIONS, attributes: { preserveDrawingBuffer: true } });
const world = createWorld();
setupBillboards(world, { capacity: 100 });
addCamera(world, addEntity(world), { position: [0, 0, 3], target: [0, 0, 0], viewport: canvas });
const frame = addImage(world, { width: 1, height: 1, data: [255, 128, 0, 255] });
addBillboard(world, addEntity(world), { frame, facing: Facing.AxisY, blend: Blend.Alpha });

regl.clear({ color: [0, 0, 1, 1], depth: 1 });
createRenderSystem(world, regl)(createBillboardSystem(world)(world));
canvas.dataset.pixels = [2, 32].map((x) => regl.read({ x, y: 32, width: 1, height: 1 })).join(' ');
