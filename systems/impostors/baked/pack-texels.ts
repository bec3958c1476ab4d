import { type Bake, tileSize } from '../../../components/resources/bake.ts';
import type { Texels } from '../../../components/resources/frames.ts';
import { distanceField } from './distance-field.ts';
import { thicknessOf } from './thickness.ts';

/** Of the 31 that five bits have. With an even number, a normal's 0 is exact. */
export const NORMAL_STEPS = 30;

/** Across the edge of something solid, coverage changes by this much from one side of a texel to the other. */
const EDGE_CONTRAST = 150;

/**
 * Two bytes per texel: the depth of the model's front, and its thickness from there. Where no ray's step could slide
 * to the model, the depth is 255 and the second byte is the distance to the model, in texels.
 */
export function packDepths(bake: Bake): Uint8Array {
  const thickness = thicknessOf(bake);
  const distances = distanceField(bake.size, (texel) => bake.color[texel * 4 + 3] > 0);
  const longestSlide = tileSize(bake) / bake.grid + 1;
  const packed = new Uint8Array(thickness.length * 2);
  for (let texel = 0; texel < thickness.length; texel++) {
    const isFar = distances[texel] > longestSlide;
    const depth = isFar ? 255 : bake.surface[texel * 4 + 3];
    packed[texel * 2] = depth;
    packed[texel * 2 + 1] = isFar ? distances[texel] : Math.min(thickness[texel], 255 - depth);
  }
  return packed;
}

/**
 * Sixteen bits per texel of one mip level: five for each part of the normal, and one that tells whether the coverage
 * is the mean of fine detail, such as twigs and needles, rather than the edge of something solid.
 */
export function packNormals({ width, data: color }: Texels, { data: surface }: Texels): Uint16Array {
  const packed = new Uint16Array(color.length / 4);
  for (let texel = 0; texel < packed.length; texel++) {
    const at = texel * 4;
    if (color[at + 3] === 0) continue;
    const dither = ((texel % width) * 0.7548777 + Math.floor(texel / width) * 0.5698403) % 1;
    let bits = 0;
    for (let part = at; part < at + 3; part++) {
      // Dither keeps bands off curves, but would mottle a flat wall.
      const isFlat = surface[part] === surface[part - 4] || surface[part] === surface[part + 4];
      bits = (bits << 5) | ((surface[part] * NORMAL_STEPS) / 255 + (isFlat ? 0.5 : dither));
    }
    packed[texel] = (bits << 1) | +isFineDetail(color, at + 3, width * 4);
  }
  return packed;
}

/** By Sobel's filter, in which the ups and downs of detail cancel out. */
function isFineDetail(color: Uint8Array, at: number, row: number): boolean {
  if (color[at] === 255) return false;
  const side = (middle: number, along: number): number =>
    (color[middle - along] ?? 0) + 2 * (color[middle] ?? 0) + (color[middle + along] ?? 0);
  const [across, up] = [side(at + 4, row) - side(at - 4, row), side(at + row, 4) - side(at - row, 4)];
  return across * across + up * up < (4 * EDGE_CONTRAST) ** 2;
}
