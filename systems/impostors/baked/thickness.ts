import { type Bake, tileSize } from '../../../components/resources/bake.ts';
import { distanceField } from './distance-field.ts';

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
  const perTexel = (2 * DEPTH_PER_WIDTH * 255) / tileSize(bake);
  const inward = distanceField(bake.size, (texel) => bake.color[texel * 4 + 3] < 128);
  return inward.map((texels) => Math.min(texels * perTexel, 255));
}
