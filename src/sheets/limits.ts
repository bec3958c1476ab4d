import type { Size } from './layout.ts';

/** Each holds for a whole sheet, with all the files of a multipack. */
export const MAX_DESCRIPTION_BYTES = 32 * 2 ** 20;
export const MAX_FRAMES = 100_000;
export const MAX_IMAGES = 256;
/** Frames may overlap, so a small file could otherwise ask for any amount of memory. */
export const MAX_FRAME_PIXELS = 2 ** 28;

/** Each holds for one image. Strips are long, so the side is only what every browser's canvas takes. */
export const MAX_IMAGE_BYTES = 256 * 2 ** 20;
export const MAX_IMAGE_SIDE = 32_767;
export const MAX_IMAGE_PIXELS = 2 ** 27;

export function checkLimit(count: number, most: number, things: string): void {
  if (count <= most) return;
  const [found, limit] = [count, most].map((number) => number.toLocaleString('en'));
  throw new RangeError(`It has ${found} ${things}, and the limit is ${limit}. Split the sheet.`);
}

export function checkImageSize({ width, height }: Size): void {
  checkLimit(width * height, MAX_IMAGE_PIXELS, 'pixels');
  checkLimit(Math.max(width, height), MAX_IMAGE_SIDE, 'pixels along one side');
}
