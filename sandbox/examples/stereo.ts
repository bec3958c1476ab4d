import { addComponent, addEntity, createWorld } from 'bitecs';
import {
  addCamera,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  setCamera,
  setupBillboards,
} from 'bitecs-billboards';
import createREGL from 'regl';
import { addClearing, addDiscs, addSign, type DrawFrame, NIGHT } from './scenery.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  const { Transform } = setupBillboards(world, { capacity: 1000 });
  addClearing(world);
  const [, green] = addDiscs(world, { size: 0.6 });

  const head = addEntity(world);
  addComponent(world, head, Transform);
  Transform.z[head] = 5;
  const eyes = [0, 1].map((side) => {
    const eye = addEntity(world);
    const viewport = { x: side * (canvas.width / 2 + 2), width: canvas.width / 2 - 2, height: canvas.height };
    addCamera(world, eye, { position: [side ? 0.2 : -0.2, 0, 5], viewport, faceToward: head });
    return eye;
  });
  // Each eye also sees a layer of its own, for its sign.
  eyes.forEach((eye, side) => {
    setCamera(world, eye, { layers: 1 | (2 << side) });
    addSign(world, side ? 'Right eye' : 'Left eye', { layers: 2 << side });
  });

  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);
  return (seconds) => {
    Transform.z[green] = 1.5 + 2 * Math.sin(seconds);
    BillboardSystem(world);
    regl.clear({ color: NIGHT, depth: 1 });
    for (const camera of eyes) RenderSystem(world, { camera });
  };
}
