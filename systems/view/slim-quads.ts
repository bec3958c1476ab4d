import { MATERIAL } from './material-parts.ts';
import type { Quads } from './quads.ts';
import { RECORD, RIGHT, SOFTNESS, UP, usePart } from './record.ts';

/**
 * A slim record is for a quad so small on screen that it can share a rotation with its neighbours. It is a record's
 * first three texels, with these three in place of RIGHT. Its only part is `material`.
 */
export const SLIM = 12;
export const WIDTH = 0;
export const HEIGHT = 1;
/** Its place in `View.rotations`. */
export const ROTATION = 2;

/** Appends a slim quad to `quads` as a full one. */
export function expandSlimQuad(quads: Quads, slim: Quads, index: number, rotations: Quads): void {
  const nth = quads.count++;
  quads.ids[nth] = slim.ids[index];
  quads.batchKeys[nth] = slim.batchKeys[index];
  quads.sortKeys[nth] = slim.sortKeys[index];
  quads.layers[nth] = slim.layers[index];
  const [from, to, at, record] = [slim.records, quads.records, index * SLIM, nth * RECORD];
  for (let part = 0; part < SLIM; part++) to[record + part] = from[at + part];
  const rotation = from[at + ROTATION] * RECORD;
  for (let axis = 0; axis < 3; axis++) {
    to[record + RIGHT + axis] = rotations.records[rotation + RIGHT + axis] * from[at + WIDTH];
    to[record + UP + axis] = rotations.records[rotation + UP + axis] * from[at + HEIGHT];
  }
  to[record + SOFTNESS] = 0;
  if (slim.usedParts === 0) return;
  const material = slim.parts.material.subarray(index * MATERIAL, (index + 1) * MATERIAL);
  usePart(quads, 'material').set(material, nth * MATERIAL);
}
