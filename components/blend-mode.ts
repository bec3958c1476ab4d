import type { MakeColumn } from './ecs/columns.ts';

/**
 * Cs is the image's colour times the tint, As its alpha, and Cd what is already there.
 * The numbers are stored in saved worlds and never change.
 */
export const Blend = {
  /** Cs. Writes depth. */
  Opaque: 0,
  /** Cd: nothing shows, but it can be picked. */
  Background: 1,
  /** Cs + Cd */
  Add: 2,
  /** Cs·As + Cd·(1 − As) */
  Alpha: 3,
  /** Cs·As + Cd, which other engines call additive. */
  Brighten: 4,
  /** Cd·Cs */
  Modulate: 5,
  /** Cd·As */
  Darken: 6,
  /** Cs·(1 − Cd) */
  Invert: 7,
  /** Cs where As reaches the cutoff. Writes depth. */
  Cutout: 8,
  /** Cd·(1 − As + Cs·As) */
  Multiply: 9,
  /** Cd + Cs·As·(1 − Cd) */
  Screen: 10,
} as const;

export type Blend = (typeof Blend)[keyof typeof Blend];

/** Multiplies every cutoff, so that a texel right at it passes, in the shaders and in picks alike. */
export const CUTOFF_SLACK = 0.9995;

export interface BlendModeStore {
  mode: Uint8Array;
  /** The least alpha that `Cutout` draws. */
  cutoff: Float32Array;
  /** World units taken off the distance by which billboards are ordered. */
  sortBias: Float32Array;
}

export function createBlendModeStore(column: MakeColumn): BlendModeStore {
  return {
    mode: column(Uint8Array, Blend.Alpha),
    cutoff: column(Float32Array, 0.5),
    sortBias: column(Float32Array),
  };
}
