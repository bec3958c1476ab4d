import { addEntity, type World } from 'bitecs';
import { addCamera, createBillboardSystem, createRenderSystem, type Viewport } from 'bitecs-billboards';
import type { Regl } from 'regl';
import { NIGHT } from './scenery.ts';

/** Gives a world a camera and its two systems. Returns a function that draws it. */
export function addViewer(world: World, regl: Regl, viewport: Viewport): () => void {
  addCamera(world, addEntity(world), { position: [0, 0, 5], viewport });
  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);
  return () => RenderSystem(BillboardSystem(world));
}

/** Draws two worlds side by side, on a cleared canvas with a line between them. */
export function addViewers(worlds: [World, World], regl: Regl, canvas: HTMLCanvasElement): () => void {
  const [width, height] = [canvas.width / 2, canvas.height];
  const viewers = worlds.map((world, side) => addViewer(world, regl, { x: side * width, width, height }));
  const inGap = regl({ scissor: { enable: true, box: { x: width - 1, y: 0, width: 2, height } } });
  return () => {
    regl.clear({ color: NIGHT, depth: 1 });
    for (const draw of viewers) draw();
    inGap(() => regl.clear({ color: [0.4, 0.45, 0.5, 1] }));
  };
}
