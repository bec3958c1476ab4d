import type { EntityId, World } from 'bitecs';
import { getTickContext } from '../billboard/place.ts';
import { visitQuads } from '../billboard/visit-quads.ts';
import { BANK_SHIFT, CENTRE, type Quads, RECORD, RIGHT, UP } from '../view/quads.ts';
import { NEAR_PLANE, type View } from '../view/view.ts';
import { pickablePart } from './surface.ts';
import { getVolumes } from './volumes.ts';

/**
 * The billboards whose trimmed quads, or whose volumes' balls, reach into a part of the view: left, right, bottom
 * and top, from −1 to 1.
 */
export function findOverlapping(world: World, view: View, sides: number[], layers: number): EntityId[] {
  const context = getTickContext(world);
  const volumes = getVolumes(world);
  const planes = narrowPlanes(view, sides);
  const found: EntityId[] = [];
  // By plane: how far inside it the quad's bottom left is, and how that changes with u and with v.
  const slopes = new Float64Array(18);

  function overlaps(quads: Quads, index: number): boolean {
    const { records } = quads;
    const at = index * RECORD;
    const volume = volumes[quads.groups[index] >> BANK_SHIFT];
    if (volume) {
      const radius = volume.radius(quads, index);
      for (let plane = 0; plane < 6; plane++)
        if (heightAlong(planes, plane, records, at + CENTRE) + planes[plane * 4 + 3] < -radius) return false;
      return !!pickablePart(quads, index, layers, context);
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
    const part = pickablePart(quads, index, layers, context);
    if (!part || isZero(records, at + RIGHT) || isZero(records, at + UP)) return false;
    return !crosses || survivesClipping(part, slopes);
  }

  visitQuads(
    world,
    view,
    (quads) => {
      for (let index = 0; index < quads.count; index++)
        if (overlaps(quads, index)) found.push(quads.ids[index]);
    },
    (x, y, z, radius) => {
      for (let at = 0; at < NEAR_PLANE; at += 4)
        if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < -radius) return false;
      return true;
    },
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
