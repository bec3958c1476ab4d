import { addEntity, createWorld } from 'bitecs';
import {
  addCamera,
  createBillboardSystem,
  createSharedRenderSystem,
  setupBillboards,
} from 'bitecs-billboards';
import { addClearing, addDiscs, type DrawFrame, NIGHT } from './scenery.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const gl = canvas.getContext('webgl2') as WebGL2RenderingContext;
  const world = createWorld();
  const { Transform } = setupBillboards(world, { capacity: 1000 });
  addCamera(world, addEntity(world), { position: [0, 0, 5], viewport: canvas });
  addClearing(world);
  const discs = addDiscs(world);

  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createSharedRenderSystem(world, gl);

  /** Stands for the game's own drawing: yellow bars, at the depth of the origin. */
  function drawFence(): void {
    const { width, height } = canvas;
    gl.enable(gl.SCISSOR_TEST);
    gl.clearColor(1, 0.85, 0.3, 1);
    gl.clearDepth(0.98);
    for (let bar = 0; bar < 15; bar++) {
      gl.scissor((width * (bar + 0.35)) / 15, height * 0.24, width * 0.02, height * 0.42);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    }
    gl.disable(gl.SCISSOR_TEST);
  }

  return (seconds) => {
    discs.forEach((eid, nth) => {
      Transform.x[eid] = 3 * Math.sin(seconds + nth * 2.1);
      Transform.z[eid] = 1.5 * Math.cos(seconds + nth * 2.1);
    });
    gl.clearColor(...NIGHT);
    gl.clearDepth(1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    drawFence();
    RenderSystem(BillboardSystem(world));
  };
}
