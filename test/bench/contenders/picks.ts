import { pick, pickRectangle } from 'bitecs-billboards';
import type { Enter } from '../race.ts';
import { createPointer } from '../scenes/pointer.ts';
import { createGame } from './billboards.ts';

/** One frame is drawn first. What is timed is one pick, by pixel or by a rectangle of 40 px. */
export const picks =
  (shape: 'pixel' | 'rectangle'): Enter =>
  (canvas, scene) => {
    const { world, drawFrame } = createGame(canvas, scene);
    scene.advance(0);
    drawFrame();
    return createPointer((x, y) =>
      shape === 'pixel'
        ? !!pick(world, x, y)
        : pickRectangle(world, x - 20, y - 20, x + 20, y + 20).length > 0,
    );
  };
