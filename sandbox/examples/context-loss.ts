import { createWorld } from 'bitecs';
import { EXTENSIONS, setupBillboards } from 'bitecs-billboards';
import createREGL from 'regl';
import { addDiscs, type DrawFrame, NIGHT } from './scenery.ts';
import { addViewer } from './viewer.ts';

/** A click loses the context for half a second. Nothing here rebuilds anything. */
export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  setupBillboards(world, { capacity: 1000 });
  addDiscs(world);
  const draw = addViewer(world, regl, canvas);

  const breaker = regl._gl.getExtension('WEBGL_lose_context');
  canvas.addEventListener('click', () => breaker?.loseContext());
  regl.on('lost', () => setTimeout(() => breaker?.restoreContext(), 500));

  return () => {
    regl.clear({ color: NIGHT, depth: 1 });
    draw();
  };
}
