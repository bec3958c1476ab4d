import { PNG } from 'pngjs';
import type { Visit } from './visit.ts';

/** What the canvas shows, without what lies over it. */
export async function photograph({ page, frames }: Visit) {
  await frames();
  return PNG.sync.read(await page.screenshot({ style: 'body > :not(canvas) { opacity: 0 }' }));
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

export const colorAt = ({ data, width }: PNG, x: number, y: number) => [
  ...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3),
];
