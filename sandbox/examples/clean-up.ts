import { createWorld } from 'bitecs';
import { EXTENSIONS, setupBillboards } from 'bitecs-billboards';
import createREGL from 'regl';
import { addDiscs, type DrawFrame, NIGHT } from './scenery.ts';
import { addViewer } from './viewer.ts';

/** Every frame is a whole level: set up, drawn and destroyed. */
export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  return (seconds) => {
    const world = createWorld();
    const { destroy } = setupBillboards(world, { capacity: 10_000 });
    addDiscs(world, { size: 1.5 + 0.4 * Math.sin(seconds) });
    regl.clear({ color: NIGHT, depth: 1 });
    addViewer(world, regl, canvas)();
    destroy();
  };
}
