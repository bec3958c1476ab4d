import { Facing } from '../../components/billboard.ts';
import type { TickContext } from '../billboard/place.ts';
import { CENTRE, type Quads, RECORD, RIGHT, UP } from '../view/quads.ts';
import type { Measure } from './buckets.ts';
import { ACROSS, ALONG } from './rest-records.ts';

const lengthAt = (records: Float32Array, at: number): number =>
  Math.sqrt(
    records[at] * records[at] + records[at + 1] * records[at + 1] + records[at + 2] * records[at + 2],
  );

/** Reads a billboard's bounds off its rest record, and asks its features how much farther it can get. */
export function measureQuad(
  measure: Measure,
  quads: Quads,
  index: number,
  { stores, features }: TickContext,
): void {
  const { records } = quads;
  const eid = quads.ids[index];
  const at = index * RECORD;
  measure.reach = lengthAt(records, at + CENTRE);
  if (stores.Billboard.facing[eid] === Facing.None) {
    measure.swing = 0;
    measure.reach += (lengthAt(records, at + RIGHT) + lengthAt(records, at + UP)) / 2;
  } else {
    const across =
      Math.abs(records[at + ACROSS]) + (Math.abs(records[at + RIGHT]) + Math.abs(records[at + UP])) / 2;
    const along =
      Math.abs(records[at + ALONG]) +
      (Math.abs(records[at + RIGHT + 1]) + Math.abs(records[at + UP + 1])) / 2;
    measure.swing = across;
    measure.reach += Math.sqrt(across * across + along * along);
  }
  measure.group = quads.groups[index];
  measure.range = Infinity;
  measure.steady = true;
  features.all?.widen(measure, eid);
}
