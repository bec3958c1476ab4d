import { CENTRE, RIGHT, UP } from '../billboard/quads.ts';

/** Replaces the record's right and up with mixtures of the two. */
export function mixAxes(
  records: Float32Array,
  at: number,
  rightOfRight: number,
  rightOfUp: number,
  upOfRight: number,
  upOfUp: number,
): void {
  for (let part = at; part < at + 3; part++) {
    const right = records[part + RIGHT];
    const up = records[part + UP];
    records[part + RIGHT] = right * rightOfRight + up * rightOfUp;
    records[part + UP] = right * upOfRight + up * upOfUp;
  }
}

/** Moves the record's centre by multiples of its right and up. */
export function slide(records: Float32Array, at: number, across: number, along: number): void {
  for (let part = at; part < at + 3; part++)
    records[part + CENTRE] += records[part + RIGHT] * across + records[part + UP] * along;
}

export function scaleAt(records: Float32Array, at: number, factor: number): void {
  records[at] *= factor;
  records[at + 1] *= factor;
  records[at + 2] *= factor;
}

/** The dot product of one of the record's vectors with three numbers of `other`. */
export const dotAt = (records: Float32Array, at: number, other: Float64Array): number =>
  records[at] * other[0] + records[at + 1] * other[1] + records[at + 2] * other[2];
