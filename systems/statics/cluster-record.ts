import { Facing } from '../../components/billboard.ts';
import { COLOR, FRAME, SOFTNESS, STYLE } from '../view/quads.ts';

/** A cluster's record is laid out as a quad's, with these in the other places. shaders/quad.glsl reads it. */
export const NUMBER = FRAME;
export const TURNING = STYLE;
/** Where its members' own rotations start, or −1. */
export const FIRST_ROTATION = SOFTNESS;
export const MASK = COLOR;

const NOT_AT_ALL = 0;
const IN_PARALLEL = 1;
export const TOWARD_EYE = 2;

export function turningOf(facing: number): number {
  if (facing === Facing.None) return NOT_AT_ALL;
  return facing === Facing.View || facing === Facing.ViewAxis ? IN_PARALLEL : TOWARD_EYE;
}
