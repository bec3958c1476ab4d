export type Color = [red: number, green: number, blue: number];
export type Random = (least?: number, most?: number) => number;

export const TURN = Math.PI * 2;

export const clamp = (value: number, least = 0, most = 1): number => Math.min(Math.max(value, least), most);

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

export const mixColors = (from: Color, to: Color, share: number): Color =>
  from.map((value, channel) => mix(value, to[channel], share)) as Color;

export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}

/** From 0 to 1, and always the same for the same two whole numbers. */
export function hash(x: number, y: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 0x3c6e, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export function createRandom(seed: number): Random {
  let count = 0;
  return (least = 0, most = 1) => mix(least, most, hash(seed, count++));
}

/** Smooth bumps from 0 to 1, about one unit wide. They repeat after `period` units, a power of two. */
export function noise(x: number, y: number, period = 65_536): number {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const wrap = period - 1;
  const across = smoothstep(0, 1, x - left);
  const upper = mix(hash(left & wrap, top & wrap), hash((left + 1) & wrap, top & wrap), across);
  const lower = mix(hash(left & wrap, (top + 1) & wrap), hash((left + 1) & wrap, (top + 1) & wrap), across);
  return mix(upper, lower, smoothstep(0, 1, y - top));
}

/** Noise with finer noise on top. */
export function roughNoise(x: number, y: number, octaves: number, period = 4096): number {
  let sum = 0;
  for (let scale = 1; scale < 2 ** octaves; scale *= 2)
    sum += noise(x * scale + scale * 7, y * scale, period * scale) / scale;
  return sum / (2 - 2 ** (1 - octaves));
}
