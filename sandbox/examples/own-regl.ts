import { addEntity, createWorld } from 'bitecs';
import {
  addCamera,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  setupBillboards,
} from 'bitecs-billboards';
import createREGL from 'regl';
import frag from './lake.frag.glsl?raw';
import { addClearing, addDiscs, type DrawFrame } from './scenery.ts';
import vert from './show-texture.vert.glsl?raw';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const light = regl.framebuffer({ width: canvas.width, height: canvas.height });
  const attributes = { corner: [0, 0, 2, 0, 0, 2] };
  const show = regl({
    vert,
    frag,
    attributes,
    uniforms: { image: light, seconds: regl.prop<{ seconds: number }, 'seconds'>('seconds') },
    count: 3,
    depth: { enable: false },
  });

  const world = createWorld();
  const { Transform } = setupBillboards(world, { capacity: 1000 });
  addCamera(world, addEntity(world), { position: [0, 0, 5], viewport: canvas });
  addClearing(world);
  const [, green] = addDiscs(world);
  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);

  return (seconds) => {
    Transform.y[green] = Math.abs(Math.sin(seconds));
    BillboardSystem(world);
    light.use(() => {
      regl.clear({ color: [0.007, 0.009, 0.017, 1], depth: 1 });
      RenderSystem(world, { colorSpace: 'linear' });
    });
    show({ seconds });
  };
}
