import type { Texels } from '../../../components/resources/frames.ts';

/**
 * What the shader follows rays through before it reads a bake's costlier mipmapped atlases. Made from their second
 * level, it has two bytes per texel: the depth, and how many texels away the nearest covered one is.
 */
export function createDistanceField(color: Texels, surface: Texels): Texels {
  const { width, height } = color;
  const data = new Uint8Array(width * height * 2);
  const count = width * height;
  for (let texel = 0; texel < count; texel++) {
    data[texel * 2] = surface.data[texel * 4 + 3];
    data[texel * 2 + 1] = color.data[texel * 4 + 3] > 0 ? 0 : 255;
  }
  // Once forward and once backward, each texel learns from the four neighbours that came before it.
  // Rows run into one another, which can only make a distance too short, and that is safe.
  for (const step of [1, -1]) {
    for (let texel = step > 0 ? 0 : count - 1; texel >= 0 && texel < count; texel += step) {
      const at = texel * 2 + 1;
      const row = at - step * width * 2;
      const nearest = Math.min(
        data[at - step * 2] ?? 255,
        data[row - 2] ?? 255,
        data[row] ?? 255,
        data[row + 2] ?? 255,
      );
      if (nearest + 1 < data[at]) data[at] = nearest + 1;
    }
  }
  return { width, height, data };
}
