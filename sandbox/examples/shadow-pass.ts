import { addEntity, createWorld } from 'bitecs';
import {
  addCamera,
  Blend,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  Facing,
  setCamera,
  setupBillboards,
} from 'bitecs-billboards';
import createREGL from 'regl';
import { addDiscs, type DrawFrame, NIGHT } from './scenery.ts';

/** On the left the player's view, and on the right what the sun would write to its shadow map. */
export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  setupBillboards(world, { capacity: 1000 });
  addDiscs(world, { blend: Blend.Cutout, facing: Facing.View });

  const [width, height] = [canvas.width / 2, canvas.height];
  const [player, sun] = [addEntity(world), addEntity(world)];
  addCamera(world, player, { viewport: { width, height } });
  const viewport = { x: width, width, height };
  addCamera(world, sun, {
    position: [0, 17.3, 10],
    target: [0, 0, 0],
    orthoHeight: 6,
    viewport,
    faceToward: player,
  });

  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);
  return (seconds) => {
    setCamera(world, player, {
      position: [5 * Math.sin(seconds), 0, 5 * Math.cos(seconds)],
      target: [0, 0, 0],
    });
    BillboardSystem(world);
    regl.clear({ color: NIGHT, depth: 1 });
    RenderSystem(world, { camera: sun, pass: 'solid' });
    RenderSystem(world, { camera: player });
  };
}
