import { addClip, addFlipbook, createFlipbookSystem } from 'bitecs-billboards';
import type { Enter } from '../race.ts';
import { createRandom } from '../scenes/scene.ts';
import { createGame } from './billboards.ts';

/** Every billboard loops through the scene's images at 12 a second, each from its own start. */
export const flipbooks: Enter = (canvas, scene) => {
  const { world, ids, frames, drawFrame } = createGame(canvas, scene);
  const clip = addClip(world, { frames, fps: 12 });
  const random = createRandom(1);
  for (const eid of ids) addFlipbook(world, eid, { clip, offset: random() });
  const FlipbookSystem = createFlipbookSystem(world, { delta: () => 1 / 60 });
  return () => {
    FlipbookSystem(world);
    drawFrame();
  };
};
