export const WIDTH = 640;
export const HEIGHT = 360;
export const FOV_Y = Math.PI / 3;
export const NEAR = 0.5;
export const SKY = [0.3, 0.4, 0.6] as const;

// biome-ignore format: a list of names
export const FACINGS = ['None', 'Point', 'PointUpright', 'View', 'AxisX', 'AxisY', 'AxisZ', 'Axis', 'ViewAxis'] as const;
// biome-ignore format: a list of names
export const BLENDS = ['Opaque', 'Background', 'Add', 'Alpha', 'Brighten', 'Modulate', 'Darken', 'Invert', 'Cutout', 'Multiply', 'Screen'] as const;

export type FacingName = (typeof FACINGS)[number];
export type BlendName = (typeof BLENDS)[number];
export type Triple = [number, number, number];

export interface Shot {
  position: Triple;
  target: Triple;
  viewport: { x: number; y: number; width: number; height: number };
}

/** Each billboard takes `kinds[of[slot]]`. */
export interface Mix<Kind> {
  kinds: readonly Kind[];
  of: Uint16Array;
}

export interface Image {
  width: number;
  height: number;
  data: Uint8Array;
}

/** What to draw, in no contender's terms. Billboards are square, pivot at their centre and go by slot. */
export interface Scene {
  count: number;
  /** x, y, z per slot. */
  positions: Float32Array;
  sizes: Float32Array;
  rolls?: Float32Array;
  facings: Mix<FacingName>;
  blends: Mix<BlendName>;
  images: Mix<Image>;
  /** The slots below this one move every frame. */
  moving: number;
  /** Whether the others are promised to stay still. */
  static: boolean;
  /** The slots whose billboard died this frame, and whose successor stands at the slot's new position. */
  replaced: Uint32Array;
  shots: Shot[];
  far: number;
  /** The game's own work for a frame, which is not timed. */
  advance(frame: number): void;
}

/** A linear congruential generator: numbers from 0 up to 1. */
export function createRandom(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 8) / 2 ** 24;
  };
}

/** The numbers below `count`, in a random order. */
export function shuffledRange(count: number, random: () => number) {
  const order = new Uint32Array(count);
  for (let last = 0; last < count; last++) {
    const other = Math.floor(random() * (last + 1));
    order[last] = order[other];
    order[other] = last;
  }
  return order;
}
