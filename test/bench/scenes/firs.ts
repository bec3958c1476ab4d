import { forest } from './forest.ts';
import type { Image, Scene } from './scene.ts';

const SIZE = 128;
/** As the model that the impostors are baked from. */
const HEIGHT = 6;

/** A cone on a trunk, which covers about as many pixels as the model. */
function paintFir(): Image {
  const data = new Uint8Array(SIZE * SIZE * 4);
  for (let row = 0; row < SIZE; row++) {
    const isCrown = row < SIZE * 0.82;
    const halfWidth = Math.round(isCrown ? row * 0.36 : SIZE * 0.05);
    for (let column = SIZE / 2 - halfWidth; column < SIZE / 2 + halfWidth; column++)
      data.set(isCrown ? [50, 130, 70, 255] : [115, 75, 45, 255], (row * SIZE + column) * 4);
  }
  return { width: SIZE, height: SIZE, data };
}

/** Static cutouts to hold impostors against, round a clearing of this radius in which the camera walks. */
export function firs(count: number, clearing: number): Scene {
  const scene = forest(count, { static: true, blends: ['Cutout'] });
  const { positions } = scene;
  scene.images = { ...scene.images, kinds: [paintFir()] };
  scene.sizes.fill(HEIGHT);
  for (let at = 0; at < positions.length; at += 3) {
    const distance = Math.hypot(positions[at], positions[at + 2]);
    // This push keeps the density.
    const push = Math.hypot(distance, clearing) / distance;
    positions.set([positions[at] * push, HEIGHT / 2, positions[at + 2] * push], at);
  }
  return scene;
}
