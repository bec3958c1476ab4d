import type { FloatColumn } from '../../components/transform.ts';
import { CENTRE, hideQuad, type Quads, RECORD, RIGHT, UP } from '../view/quads.ts';
import type { View } from '../view/view.ts';

/** Hides the finished quads whose four corners are all outside one plane. */
// biome-ignore format: one vector per line
export function cullShaped(quads: Quads, { planes }: View, flags: Uint32Array, roundTraits: number): void {
  const { ids, records, count } = quads;
  for (let index = 0, at = 0; index < count; index++, at += RECORD) {
    const x = records[at + CENTRE], y = records[at + CENTRE + 1], z = records[at + CENTRE + 2];
    for (let plane = 0; plane < 24; plane += 4) {
      const height = planes[plane] * x + planes[plane + 1] * y + planes[plane + 2] * z + planes[plane + 3];
      if (height >= 0) continue;
      const extent =
        flags[ids[index]] & roundTraits
          ? Math.sqrt(dot(records, at + RIGHT, records, at + RIGHT))
          : Math.abs(dot(planes, plane, records, at + RIGHT)) + Math.abs(dot(planes, plane, records, at + UP));
      if (height + extent / 2 >= 0) continue;
      hideQuad(quads, index);
      break;
    }
  }
}

const dot = (a: FloatColumn, atA: number, b: FloatColumn, atB: number): number =>
  a[atA] * b[atB] + a[atA + 1] * b[atB + 1] + a[atA + 2] * b[atB + 2];
