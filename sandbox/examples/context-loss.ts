import { createWorld } from 'bitecs';
import { addLabel, EXTENSIONS, setupBillboards } from 'bitecs-billboards';
import createREGL from 'regl';
import { addClearing, addSign, type DrawFrame, NIGHT } from './scenery.ts';
import { addViewer } from './viewer.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  setupBillboards(world, { capacity: 1000 });
  addClearing(world);
  const sign = addSign(world, 'Click to lose the context');
  const draw = addViewer(world, regl, canvas);

  const breaker = regl._gl.getExtension('WEBGL_lose_context');
  canvas.addEventListener('click', () => breaker?.loseContext());
  regl.on('lost', () => setTimeout(() => breaker?.restoreContext(), 500));

  // Nothing here rebuilds anything.
  let times = 0;
  regl.on('restore', () => addLabel(world, sign, { text: `Lost and restored: ${++times}` }));

  return () => {
    regl.clear({ color: NIGHT, depth: 1 });
    draw();
  };
}
