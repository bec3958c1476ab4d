import { addEntity, type World } from 'bitecs';
import { addCamera, createBillboardSystem, createRenderSystem, type Viewport } from 'bitecs-billboards';
import type { Regl } from 'regl';

/** Gives a world a camera and its two systems. Returns a function that draws it. */
export function addViewer(world: World, regl: Regl, viewport: Viewport): () => void {
  addCamera(world, addEntity(world), { position: [0, 0, 5], viewport });
  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);
  return () => RenderSystem(BillboardSystem(world));
}
