import { createWorld } from 'bitecs';
import { addLabel, EXTENSIONS, setupBillboards } from 'bitecs-billboards';
import createREGL, { type Regl } from 'regl';
import { addSign, addSpiral, type DrawFrame, NIGHT } from './scenery.ts';
import { addViewer } from './viewer.ts';

interface Level {
  number: number;
  draw: () => void;
  destroy: () => void;
}

function loadLevel(number: number, regl: Regl, canvas: HTMLCanvasElement): Level {
  const world = createWorld();
  const { destroy } = setupBillboards(world, { capacity: 10_000 });
  addSpiral(world, number);
  return { number, draw: addViewer(world, regl, canvas), destroy };
}

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const overlay = createWorld();
  setupBillboards(overlay, { capacity: 10 });
  const counter = addSign(overlay, 'Level 1', { position: [-4.4, 2.4, 0] });
  const drawOverlay = addViewer(overlay, regl, canvas);
  let level = loadLevel(1, regl, canvas);

  return (seconds) => {
    if (seconds >= level.number) {
      level.destroy();
      level = loadLevel(Math.floor(seconds) + 1, regl, canvas);
      addLabel(overlay, counter, { text: `Level ${level.number}` });
    }
    regl.clear({ color: NIGHT, depth: 1 });
    level.draw();
    drawOverlay();
  };
}
