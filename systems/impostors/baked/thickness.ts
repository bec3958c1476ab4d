import type { Bake } from '../../../components/resources/bake.ts';
import { tileSize } from '../../../components/resources/bake.ts';

/** A guessed shape is this many times as deep as it is wide. Too thin would leave holes, and too thick only bulges. */
const DEPTH_PER_WIDTH = 2;

const guesses = new WeakMap<Bake, Uint8Array>();

export function thicknessOf(bake: Bake): Uint8Array {
  if (bake.thickness) return bake.thickness;
  const guess = guesses.get(bake) ?? guessThickness(bake);
  guesses.set(bake, guess);
  return guess;
}

/** Bakes in format 1 hold only the front. They are taken to thicken from their outline inward. */
function guessThickness(bake: Bake): Uint8Array {
  const { size, color } = bake;
  const perTexel = Math.ceil((2 * DEPTH_PER_WIDTH * 255) / tileSize(bake));
  const thickness = new Uint8Array(size * size);
  for (let texel = 0; texel < thickness.length; texel++)
    if (color[texel * 4 + 3] > 127) thickness[texel] = 255;
  // Once forward and once backward, each texel learns from the two neighbours that came before it.
  for (const step of [1, -1]) {
    for (
      let texel = step > 0 ? 0 : thickness.length - 1;
      texel >= 0 && texel < thickness.length;
      texel += step
    ) {
      if (thickness[texel] === 0) continue;
      const thinnest = Math.min(thickness[texel - step] ?? 0, thickness[texel - step * size] ?? 0);
      thickness[texel] = Math.min(thickness[texel], thinnest + perTexel);
    }
  }
  return thickness;
}
