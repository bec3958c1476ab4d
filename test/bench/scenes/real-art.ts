import { type ForestOptions, forest } from './forest.ts';
import { createRandom, type Image, type Scene } from './scene.ts';

const SIZE = 256;
const VIEWPORT = { x: 0, y: 0, width: 1280, height: 720 };

/** A solid crown with a leafy edge, on a trunk. The corners are empty. */
function paintTree(): Image {
  const data = new Uint8Array(SIZE * SIZE * 4);
  const random = createRandom(9);
  function paint(x: number, y: number, radius: number, color: number[]) {
    for (let row = Math.floor(y - radius - 1); row <= y + radius + 1; row++) {
      for (let column = Math.floor(x - radius - 1); column <= x + radius + 1; column++) {
        const alpha = 255 * Math.min(radius + 0.5 - Math.hypot(column - x, row - y), 1);
        const at = (row * SIZE + column) * 4;
        if (alpha > 0 && row < SIZE) data.set([...color, Math.max(alpha, data[at + 3])], at);
      }
    }
  }
  for (let y = 150; y < SIZE; y++) paint(128, y, 9, [90, 60, 35]);
  paint(128, 108, 78, [40, 90, 35]);
  for (let leaf = 0; leaf < 1500; leaf++) {
    const [angle, distance] = [random() * 2 * Math.PI, 100 * Math.sqrt(random())];
    paint(128 + Math.cos(angle) * distance * 1.15, 108 + Math.sin(angle) * distance, 3, [
      50,
      100 + 80 * random(),
      40,
    ]);
  }
  return { width: SIZE, height: SIZE, data };
}

/** The forest on a larger canvas, with an image such as games use. */
export function realArtForest(count: number, options?: ForestOptions): Scene {
  const scene = forest(count, options);
  scene.images = { ...scene.images, kinds: [paintTree()] };
  scene.shots[0].viewport = VIEWPORT;
  return scene;
}
