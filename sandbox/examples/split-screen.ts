import { addEntity, createWorld } from 'bitecs';
import {
  addBillboard,
  addCamera,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  setupBillboards,
} from 'bitecs-billboards';
import createREGL from 'regl';
import { addDiscs, type DrawFrame, NIGHT } from './scenery.ts';

const IN_WORLD = 1;
const ON_MAP = 2;

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  const { Transform } = setupBillboards(world, { capacity: 1000 });
  addDiscs(world, { layers: IN_WORLD });
  const marker = addEntity(world);
  addBillboard(world, marker, { color: [1, 1, 0], size: 2, layers: ON_MAP });

  const [width, height] = [canvas.width / 2, canvas.height];
  const [front, rear, map] = [addEntity(world), addEntity(world), addEntity(world)];
  const player = { target: [0, 0, 0], layers: IN_WORLD };
  addCamera(world, front, { position: [0, 0, 5], ...player, viewport: { width, height } });
  addCamera(world, rear, { position: [0, 0, -5], ...player, viewport: { x: width, width, height } });
  const inset = { x: width - height / 8, y: height * 0.75, width: height / 4, height: height / 4 };
  addCamera(world, map, {
    position: [0, 9, 0],
    target: [0, 0, 0],
    orthoHeight: 6,
    layers: ON_MAP,
    viewport: inset,
  });

  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);
  const withinInset = regl({ scissor: { enable: true, box: inset } });

  return (seconds) => {
    Transform.x[marker] = 2 * Math.sin(seconds);
    BillboardSystem(world);
    regl.clear({ color: NIGHT, depth: 1 });
    RenderSystem(world, { camera: front });
    RenderSystem(world, { camera: rear });
    withinInset(() => regl.clear({ color: [0.25, 0.25, 0.3, 1], depth: 1 }));
    RenderSystem(world, { camera: map });
  };
}
