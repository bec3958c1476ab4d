import { createWorld } from 'bitecs';
import { addImage, EXTENSIONS, setupBillboards } from 'bitecs-billboards';
import createREGL from 'regl';
import { addDiscs, type DrawFrame, drawDisc, NIGHT } from './scenery.ts';
import { addViewer } from './viewer.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const [width, height] = [canvas.width / 2, canvas.height];

  const viewers = [drawDisc(), drawDisc(0.6)].map((image, side) => {
    const world = createWorld();
    setupBillboards(world, { capacity: 1000 });
    addDiscs(world, { frame: addImage(world, image, { key: 'coin' }) });
    return addViewer(world, regl, { x: side * width, width, height });
  });

  return () => {
    regl.clear({ color: NIGHT, depth: 1 });
    for (const draw of viewers) draw();
  };
}
