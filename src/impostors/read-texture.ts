import type { Texels } from '../../components/resources/frames.ts';
import { type ImageSource, premultiply, readPixels } from '../images/read-pixels.ts';

const powerOfTwoFrom = (side: number): number => 2 ** Math.ceil(Math.log2(side));

/** A mesh's texture, premultiplied, and stretched to sides that WebGL1 can repeat and mipmap. */
export function readTexture(source: ImageSource | undefined, keepsAlpha: boolean, nearest: boolean): Texels {
  if (source === undefined) return { width: 1, height: 1, data: new Uint8Array(4).fill(255) };
  const pixels = readPixels(source);
  const { width, height } = pixels;
  if (keepsAlpha) return stretch(premultiply(pixels), nearest);
  const data = new Uint8Array(pixels.data);
  for (let at = 3; at < data.length; at += 4) data[at] = 255;
  return stretch({ width, height, data }, nearest);
}

/** Crisp texels can't all be stretched equally. Enlarged well, they differ too little to see. */
function crispZoom({ width, height }: Texels): number {
  const sides = [width, height].map(powerOfTwoFrom);
  if (sides[0] === width && sides[1] === height) return 1;
  return Math.min(Math.max(1024 / Math.max(...sides), 1), 32);
}

function stretch(image: Texels, nearest: boolean): Texels {
  const zoom = nearest ? crispZoom(image) : 1;
  const width = powerOfTwoFrom(image.width) * zoom;
  const height = powerOfTwoFrom(image.height) * zoom;
  if (width === image.width && height === image.height) return image;
  const data = new Uint8Array(width * height * 4);
  const from = image.data;
  const sourceOf = (texel: number, side: number, sourceSide: number): number => {
    const place = ((texel + 0.5) * sourceSide) / side;
    return nearest ? Math.floor(place) : Math.min(Math.max(place - 0.5, 0), sourceSide - 1);
  };
  for (let row = 0, to = 0; row < height; row++) {
    const y = sourceOf(row, height, image.height);
    const down = y % 1;
    const below = Math.ceil(down) * image.width * 4;
    for (let column = 0; column < width; column++) {
      const x = sourceOf(column, width, image.width);
      const across = x % 1;
      const beside = Math.ceil(across) * 4;
      const first = (Math.floor(y) * image.width + Math.floor(x)) * 4;
      for (let at = first; at < first + 4; at++) {
        const upper = from[at] + (from[at + beside] - from[at]) * across;
        const lower = from[at + below] + (from[at + below + beside] - from[at + below]) * across;
        data[to++] = upper + (lower - upper) * down + 0.5;
      }
    }
  }
  return { width, height, data };
}
