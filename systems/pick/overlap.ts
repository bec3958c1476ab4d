import type { EntityId } from 'bitecs';
import { showsImage } from '../view/batch-key.ts';
import type { Quads } from '../view/quads.ts';
import { CENTRE, RECORD, RIGHT, UP } from '../view/record.ts';
import { isOutside, type View } from '../view/view.ts';
import { isPickable, pickableFrame, type Search } from './surface.ts';
import { visitLeaning } from './visit-leaning.ts';

/**
 * The billboards whose trimmed quads, or whose volumes' balls, reach into a part of the view: left, right, bottom
 * and top, from −1 to 1.
 */
export function findOverlapping(search: Search, sides: number[]): EntityId[] {
  const { view, volume } = search;
  const planes = narrowPlanes(view, sides);
  const found: EntityId[] = [];
  // By plane: how far inside it the quad's bottom left is, and how that changes with u and with v.
  const slopes = new Float64Array(18);

  function overlaps(quads: Quads, index: number): boolean {
    const { records } = quads;
    const at = index * RECORD;
    if (volume && !showsImage(quads.batchKeys[index])) {
      const centre = at + CENTRE;
      return (
        !isOutside(
          planes,
          records[centre],
          records[centre + 1],
          records[centre + 2],
          volume.radius(quads, index),
        ) && isPickable(quads, index, search)
      );
    }
    let crosses = false;
    for (let plane = 0; plane < 6; plane++) {
      const across = heightAlong(planes, plane, records, at + RIGHT);
      const along = heightAlong(planes, plane, records, at + UP);
      const height = heightAlong(planes, plane, records, at + CENTRE) + planes[plane * 4 + 3];
      const extent = (Math.abs(across) + Math.abs(along)) / 2;
      if (height < -extent) return false;
      crosses ||= height < extent;
      slopes[plane * 3] = height - (across + along) / 2;
      slopes[plane * 3 + 1] = across;
      slopes[plane * 3 + 2] = along;
    }
    const frame = pickableFrame(quads, index, search);
    if (!frame || isZero(records, at + RIGHT) || isZero(records, at + UP)) return false;
    return !crosses || survivesClipping(frame.trim, slopes);
  }

  visitLeaning(
    search,
    (quads) => {
      for (let index = 0; index < quads.count; index++)
        if (overlaps(quads, index)) found.push(quads.ids[index]);
    },
    (x, y, z, radius) => !isOutside(planes, x, y, z, radius),
  );
  return found;
}

const heightAlong = (planes: Float64Array, plane: number, records: Float32Array, at: number): number =>
  planes[plane * 4] * records[at] +
  planes[plane * 4 + 1] * records[at + 1] +
  planes[plane * 4 + 2] * records[at + 2];

const isZero = (records: Float32Array, at: number): boolean =>
  records[at] === 0 && records[at + 1] === 0 && records[at + 2] === 0;

/** The view's planes, with the four at its sides moved in. */
function narrowPlanes({ planes, clipFromEye }: View, sides: number[]): Float64Array {
  const narrowed = planes.slice();
  sides.forEach((side, index) => {
    const plane = [0, 4, 8, 12].map((at) => clipFromEye[at + (index >> 1)] - side * clipFromEye[at + 3]);
    const length = Math.hypot(plane[0], plane[1], plane[2]) * (index & 1 ? -1 : 1);
    narrowed.set(
      plane.map((part) => part / length),
      index * 4,
    );
  });
  return narrowed;
}

/** A quad can cross two planes and still miss their corner, so it is cut by each in turn. */
function survivesClipping([left, bottom, width, height]: number[], slopes: Float64Array): boolean {
  let corners = [left, bottom, left + width, bottom, left + width, bottom + height, left, bottom + height];
  for (let plane = 0; plane < 18 && corners.length > 0; plane += 3) {
    const kept: number[] = [];
    for (let to = 0, from = corners.length - 2; to < corners.length; from = to, to += 2) {
      const before =
        slopes[plane] + slopes[plane + 1] * corners[from] + slopes[plane + 2] * corners[from + 1];
      const after = slopes[plane] + slopes[plane + 1] * corners[to] + slopes[plane + 2] * corners[to + 1];
      if (before < 0 !== after < 0) {
        const share = before / (before - after);
        for (let part = 0; part < 2; part++)
          kept.push(corners[from + part] + (corners[to + part] - corners[from + part]) * share);
      }
      if (after >= 0) kept.push(corners[to], corners[to + 1]);
    }
    corners = kept;
  }
  return corners.length > 0;
}
