import { addEntity, createWorld, query } from 'bitecs';
import {
  addCamera,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  setupBillboards,
} from 'bitecs-billboards';
import createREGL from 'regl';
import { addDiscs, type DrawFrame, NIGHT } from './scenery.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const world = createWorld();
  const capacity = 1000;
  const Position = {
    x: new Float32Array(capacity),
    y: new Float32Array(capacity),
    z: new Float32Array(capacity),
  };
  const { Billboard } = setupBillboards(world, { capacity, transform: { component: Position, ...Position } });

  addCamera(world, addEntity(world), { position: [0, 0, 5], viewport: canvas });
  addDiscs(world);
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);

  return (seconds) => {
    for (const eid of query(world, [Position, Billboard]))
      Position.y[eid] = Math.sin(seconds) * Position.x[eid];
    regl.clear({ color: NIGHT, depth: 1 });
    RenderSystem(BillboardSystem(world));
  };
}
