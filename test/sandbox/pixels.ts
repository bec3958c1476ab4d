import { PNG } from 'pngjs';
import type { Visit } from './visit.ts';

/** The canvas, or this share of it from the bottom up. */
export async function photograph({ page, frames }: Visit, part = 1) {
  await frames();
  const { x, y, width, height } = (await page.locator('canvas').boundingBox())!;
  const clip = { x, y: y + height * (1 - part), width, height: height * part };
  return PNG.sync.read(await page.screenshot({ clip }));
}

/** The share of pixels that clearly differ. */
export function difference(a: PNG, b: PNG) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    count += +[0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > 12);
  }
  return count / (a.width * a.height);
}

/** The share of pixels whose red, green and blue pass. */
export function share(
  { data, width, height }: PNG,
  passes: (red: number, green: number, blue: number) => boolean,
) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) count += +passes(data[at], data[at + 1], data[at + 2]);
  return count / (width * height);
}

/** `across` and `down` are shares of the picture's sides. */
export function colorAt({ data, width, height }: PNG, across: number, down: number) {
  const at = (Math.floor(down * height) * width + Math.floor(across * width)) * 4;
  return [data[at], data[at + 1], data[at + 2]] as const;
}
