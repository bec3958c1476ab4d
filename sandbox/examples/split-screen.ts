import { addEntity, createWorld } from 'bitecs';
import {
  addAttachment,
  addCamera,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  setupBillboards,
} from 'bitecs-billboards';
import createREGL from 'regl';
import { addClearing, addDiscs, addSign, type DrawFrame, NIGHT } from './scenery.ts';

const IN_WORLD = 1;
const ON_MAP = 2;

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  const { Transform } = setupBillboards(world, { capacity: 1000 });
  addClearing(world);
  const players = addDiscs(world, { size: 0.8, layers: IN_WORLD });
  const markers = addDiscs(world, { size: 1.5, layers: ON_MAP });
  ['Player 1', 'Player 2', 'A bot'].forEach((name, nth) => {
    addAttachment(world, markers[nth], { parent: players[nth] });
    addAttachment(world, addSign(world, name), { parent: players[nth], offset: [0, 0.8, 0] });
  });

  const [width, height] = [canvas.width / 2, canvas.height];
  const [left, right] = [0, 1].map((side) => {
    const camera = addEntity(world);
    const viewport = { x: side * (width + 1), width: width - 1, height };
    addCamera(world, camera, { layers: IN_WORLD, viewport });
    addAttachment(world, camera, { parent: players[side], offset: [0, 1, 4], turns: false });
    return camera;
  });
  const map = addEntity(world);
  const inset = { x: width - height / 8, y: height * 0.75, width: height / 4, height: height / 4 };
  addCamera(world, map, {
    position: [0, 9, 0],
    target: [0, 0, 0],
    orthoHeight: 8,
    layers: ON_MAP,
    viewport: inset,
  });

  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);
  const withinInset = regl({ scissor: { enable: true, box: inset } });

  return (seconds) => {
    players.forEach((eid, nth) => {
      Transform.x[eid] = 2.5 * Math.sin(seconds / 2 + nth * 2.1);
      Transform.z[eid] = 1.5 * Math.cos(seconds / 2 + nth * 2.1);
    });
    BillboardSystem(world);
    regl.clear({ color: NIGHT, depth: 1 });
    RenderSystem(world, { camera: left });
    RenderSystem(world, { camera: right });
    withinInset(() => regl.clear({ color: [0.25, 0.25, 0.3, 1], depth: 1 }));
    RenderSystem(world, { camera: map });
  };
}
