import type { World } from 'bitecs';
import { getResource } from '../../components/ecs/world-state.ts';

/**
 * What shaders/material reads of a quad that has a material. The `material` part is one texel, for what many quads
 * use. A float holds three bytes exactly, lowest first.
 */
export const MATERIAL = 4;
/** Bytes: the flags, the overlay's amount, and the outline's width in OUTLINE_STEPS. */
export const LOOK = 0;
/** Bytes: red, green and blue. */
export const OVERLAY = 1;
export const SWAY = 2;
/** The row that the wind leaves in place: a share of an image's height, or a height in a model's unit ball. */
export const FOOT = 3;

/** The `detail` part is two texels, for quads with FLAG_DETAIL. */
export const DETAIL = 8;
export const EMISSIVE = 0;
/** Bytes: red, green and blue. */
export const OUTLINE_COLOR = 3;
export const PARAMS = 4;

/** Per CSS pixel. */
export const OUTLINE_STEPS = 8;

/** With no flag, a quad looks as it does without a material. FLAG_LIT is for an image, and FLAG_UNLIT for a model. */
export const FLAG_LIT = 1;
export const FLAG_UNLIT = 2;
export const FLAG_ROUND = 4;
export const FLAG_UP = 8;
export const FLAG_CAST_SHADOW = 16;
export const FLAG_RECEIVE_SHADOW = 32;
export const FLAG_NO_FOG = 64;
export const FLAG_DETAIL = 128;

// biome-ignore format: a list of words
export const MATERIAL_FLAGS = {
  FLAG_LIT, FLAG_UNLIT, FLAG_ROUND, FLAG_UP, FLAG_CAST_SHADOW, FLAG_RECEIVE_SHADOW, FLAG_NO_FOG, FLAG_DETAIL,
};

type MaterialSwitches = Record<'MATERIAL' | 'DETAIL' | 'OUTLINE', number>;

const createMaterialSwitches = (): MaterialSwitches => ({ MATERIAL: 0, DETAIL: 0, OUTLINE: 0 });

/** The shader switches that the world's materials have needed so far. None goes off again, so variants stay few. */
export const getMaterialSwitches = (world: World): MaterialSwitches =>
  getResource(world, createMaterialSwitches);

/** The most that wind of this strength enlarges the ball round a quad's centre, as a factor. */
export function windGrowth(materials: Float32Array, index: number, strength: number): number {
  const at = index * MATERIAL;
  return 1 + 2 * strength * Math.abs(materials[at + SWAY]) * (1 + Math.abs(materials[at + FOOT]));
}
