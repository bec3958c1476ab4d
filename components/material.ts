import { staggeredColumns } from './ecs/columns.ts';

/** The default of `Material.lit`: impostors are lit, and images are not. */
export const LIT_BY_KIND = 2;

/** By their numbers in `Material.normal`, which are stored in saved worlds and never change. */
export const NORMALS = ['flat', 'round', 'up'] as const;

export const MOST_OUTLINE_PIXELS = 16;

/** Colours are sRGB, and flags are 0 or 1. */
export interface MaterialStore {
  /** Or LIT_BY_KIND. */
  lit: Uint8Array;
  /** An index into NORMALS. */
  normal: Uint8Array;
  castShadow: Uint8Array;
  receiveShadow: Uint8Array;
  fog: Uint8Array;
  overlayRed: Float32Array;
  overlayGreen: Float32Array;
  overlayBlue: Float32Array;
  /** From 0 to 1. */
  overlayAmount: Float32Array;
  emissiveRed: Float32Array;
  emissiveGreen: Float32Array;
  emissiveBlue: Float32Array;
  outlineRed: Float32Array;
  outlineGreen: Float32Array;
  outlineBlue: Float32Array;
  /** CSS pixels. */
  outlinePixels: Float32Array;
  /** Multiplies the wind's strength. */
  sway: Float32Array;
  /** An id from `addShader`, or 0. */
  shader: Uint32Array;
  param0: Float32Array;
  param1: Float32Array;
  param2: Float32Array;
  param3: Float32Array;
}

export function createMaterialStore(capacity: number): MaterialStore {
  const column = staggeredColumns(capacity);
  return {
    lit: column(Uint8Array, LIT_BY_KIND),
    normal: column(Uint8Array),
    castShadow: column(Uint8Array),
    receiveShadow: column(Uint8Array),
    fog: column(Uint8Array, 1),
    overlayRed: column(Float32Array, 1),
    overlayGreen: column(Float32Array, 1),
    overlayBlue: column(Float32Array, 1),
    overlayAmount: column(Float32Array),
    emissiveRed: column(Float32Array),
    emissiveGreen: column(Float32Array),
    emissiveBlue: column(Float32Array),
    outlineRed: column(Float32Array, 1),
    outlineGreen: column(Float32Array, 1),
    outlineBlue: column(Float32Array, 1),
    outlinePixels: column(Float32Array),
    sway: column(Float32Array),
    shader: column(Uint32Array),
    param0: column(Float32Array),
    param1: column(Float32Array),
    param2: column(Float32Array),
    param3: column(Float32Array),
  };
}
