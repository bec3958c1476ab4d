import { addEntity, createWorld } from 'bitecs';
import {
  addBillboard,
  addCamera,
  createBillboardSystem,
  getBillboardMatrix,
  setupBillboards,
} from 'bitecs-billboards';

const world = createWorld();
setupBillboards(world, { capacity: 100 });
addCamera(world, addEntity(world), {
  position: [10, 2, 3],
  target: [1, 2, 3],
  viewport: { width: 1, height: 1 },
});
const eid = addEntity(world);
addBillboard(world, eid, { position: [1, 2, 3], size: [2, 4] });
const matrix = getBillboardMatrix([], createBillboardSystem(world)(world), eid);
console.log(matrix.map((value) => Math.round(value * 1e4) / 1e4).join(' '));
