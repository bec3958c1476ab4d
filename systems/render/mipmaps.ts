import type { Texels } from '../../components/resources/frames.ts';

const wordsOf = ({ data }: Texels): Int32Array =>
  new Int32Array(data.buffer, data.byteOffset, data.length / 4);

/** Fills the rest of a rect with the image's last column and row, as clamping would. */
export function padTo(image: Texels, width: number, height: number): Texels {
  if (image.width === width && image.height === height) return image;
  const padded = { width, height, data: new Uint8Array(width * height * 4) };
  const from = wordsOf(image);
  const to = wordsOf(padded);
  for (let row = 0; row < height; row++) {
    const start = Math.min(row, image.height - 1) * image.width;
    for (let column = 0; column < width; column++)
      to[row * width + column] = from[start + Math.min(column, image.width - 1)];
  }
  return padded;
}

/** The next mip level of an image whose sides are even. */
export function halve(image: Texels): Texels {
  const width = image.width / 2;
  const height = image.height / 2;
  const half = { width, height, data: new Uint8Array(width * height * 4) };
  const from = wordsOf(image);
  const to = wordsOf(half);
  const lanes = 0x00ff00ff;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const top = (row * image.width + column) * 2;
      // biome-ignore format: a square
      const a = from[top], b = from[top + 1], c = from[top + image.width], d = from[top + image.width + 1];
      // Two channels at a time, each with a byte of headroom. Halves round up and down in turn, so levels don't drift.
      const round = (row + column) & 1 ? 0x00010001 : 0x00020002;
      const even = (a & lanes) + (b & lanes) + (c & lanes) + (d & lanes) + round;
      const odd = ((a >> 8) & lanes) + ((b >> 8) & lanes) + ((c >> 8) & lanes) + ((d >> 8) & lanes) + round;
      to[row * width + column] = ((even >> 2) & lanes) | (((odd >> 2) & lanes) << 8);
    }
  }
  return half;
}

/** The mean of alpha × (1 − alpha) over the mean of alpha: 0 if every texel is either opaque or clear. */
function translucency({ data }: Texels): number {
  let mixed = 0;
  let covered = 1;
  for (let texel = 3; texel < data.length; texel += 4) {
    mixed += data[texel] * (255 - data[texel]);
    covered += data[texel] * 255;
  }
  return mixed / covered;
}

/**
 * For mip levels 1, 2, 4 and 6, the share of the translucency that only averaging put there, each as a step up
 * from the one before. It is near 1 for foliage and near 0 for smoke. Cutouts keep their coverage by it.
 */
export function spreadSteps(levels: Texels[]): number[] {
  const own = translucency(levels[0]);
  let previous = 0;
  return [1, 2, 4, 6].map((level) => {
    const blurred = translucency(levels[Math.min(level, levels.length - 1)]);
    // A solid shape blurs only along its outline. It has no coverage to lose, and dithering would fray it.
    const leafiness = Math.min(Math.max((blurred - 0.05) / 0.07, 0), 1) ** 2;
    const step = Math.max(blurred > own ? (1 - own / blurred) * leafiness - previous : 0, 0);
    previous += step;
    return step;
  });
}
