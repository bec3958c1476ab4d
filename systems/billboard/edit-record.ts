import { CENTRE, RIGHT, UP } from '../view/record.ts';

/** Replaces the record's right and up with mixtures of the two. */
// biome-ignore format: one vector per line
export function mixAxes(records: Float32Array, at: number, rightOfRight: number, rightOfUp: number, upOfRight: number, upOfUp: number): void {
  const rightX = records[at + RIGHT], rightY = records[at + RIGHT + 1], rightZ = records[at + RIGHT + 2];
  const upX = records[at + UP], upY = records[at + UP + 1], upZ = records[at + UP + 2];
  records[at + RIGHT] = rightX * rightOfRight + upX * rightOfUp;
  records[at + RIGHT + 1] = rightY * rightOfRight + upY * rightOfUp;
  records[at + RIGHT + 2] = rightZ * rightOfRight + upZ * rightOfUp;
  records[at + UP] = rightX * upOfRight + upX * upOfUp;
  records[at + UP + 1] = rightY * upOfRight + upY * upOfUp;
  records[at + UP + 2] = rightZ * upOfRight + upZ * upOfUp;
}

/** Moves the record's centre by multiples of its right and up. */
export function slide(records: Float32Array, at: number, across: number, along: number): void {
  for (let part = at; part < at + 3; part++)
    records[part + CENTRE] += records[part + RIGHT] * across + records[part + UP] * along;
}
