import { addEntity, createWorld } from 'bitecs';
import {
  addCamera,
  createBillboardSystem,
  createSharedRenderSystem,
  setupBillboards,
} from 'bitecs-billboards';
import { addDiscs, type DrawFrame, NIGHT } from './scenery.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const gl = canvas.getContext('webgl2') as WebGL2RenderingContext;
  const world = createWorld();
  setupBillboards(world, { capacity: 1000 });
  addCamera(world, addEntity(world), { position: [0, 0, 5], viewport: canvas });
  addDiscs(world);

  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createSharedRenderSystem(world, gl);

  /** Stands for the game's own drawing: a yellow wall right in front of the camera. */
  function drawWall(left: number): void {
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(left * canvas.width, 0, canvas.width / 16, canvas.height);
    gl.clearColor(1, 1, 0, 1);
    gl.clearDepth(0);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  return (seconds) => {
    gl.disable(gl.SCISSOR_TEST);
    gl.clearColor(...NIGHT);
    gl.clearDepth(1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    drawWall(0.47 + 0.3 * Math.sin(seconds));
    RenderSystem(BillboardSystem(world));
  };
}
