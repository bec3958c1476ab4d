import { addEntity, createWorld, query } from 'bitecs';
import {
  addBillboard,
  addCamera,
  addImage,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  setupBillboards,
} from 'bitecs-billboards';
import createREGL from 'regl';
import { ramp } from '../art/canvas.ts';
import { type DrawFrame, drawDisc, NIGHT, RAINBOW } from './scenery.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const world = createWorld();
  const capacity = 1000;
  const Position = {
    x: new Float32Array(capacity),
    y: new Float32Array(capacity),
    z: new Float32Array(capacity),
  };
  const { Billboard } = setupBillboards(world, { capacity, transform: { component: Position, ...Position } });

  addCamera(world, addEntity(world), { position: [0, 4, 6], target: [0, 0, 1], viewport: canvas });
  const frame = addImage(world, drawDisc());
  for (let nth = 0; nth < 900; nth++) {
    const [x, z] = [(nth % 45) / 4 - 5.5, Math.floor(nth / 45) / 4 - 2.5];
    const color = ramp(RAINBOW, Math.hypot(x, z) / 6);
    addBillboard(world, addEntity(world), { position: [x, 0, z], frame, color, size: 0.2 });
  }

  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);

  return (seconds) => {
    for (const eid of query(world, [Position, Billboard]))
      Position.y[eid] = 0.5 * Math.cos(Math.hypot(Position.x[eid], Position.z[eid]) * 2 - seconds * 2);
    regl.clear({ color: NIGHT, depth: 1 });
    RenderSystem(BillboardSystem(world));
  };
}
