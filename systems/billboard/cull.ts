import type { FloatColumn } from '../../components/transform.ts';
import type { Stores } from '../../components/world-state.ts';
import { CENTRE, hideQuad, type Quads, RECORD, RIGHT, UP } from './quads.ts';
import type { View } from './view.ts';

/** Appends to `quads.ids` those of `candidates[first..end)` that pass. */
export type Cull = (quads: Quads, candidates: Int32Array, first: number, end: number, view: View) => void;

/**
 * `cull` keeps the billboards that the camera's layers include and that might touch its frustum, however they
 * turn. `cullSideways` is a rough first sieve for when most lie outside. Both keep bad numbers, for a later step
 * to count as skipped.
 */
export function createCulling(stores: Stores): { cull: Cull; cullSideways: Cull } {
  const { x, y, z, scaleX, scaleY } = stores.Transform;
  const { width, height, pivotX, pivotY, layers } = stores.Billboard;

  // biome-ignore format: one row of the matrix per line
  function cull(quads: Quads, candidates: Int32Array, first: number, end: number, view: View): void {
    const { ids } = quads;
    const { eye, clipFromEye: clip, planes, layers: cameraLayers } = view;
    const eyeX = eye[0], eyeY = eye[1], eyeZ = eye[2];
    const xx = clip[0], xy = clip[4], xz = clip[8], x0 = clip[12];
    const yx = clip[1], yy = clip[5], yz = clip[9], y0 = clip[13];
    const zx = clip[2], zy = clip[6], zz = clip[10], z0 = clip[14];
    const wx = clip[3], wy = clip[7], wz = clip[11], w0 = clip[15];

    let count = quads.count;
    candidates: for (let index = first; index < end; index++) {
      const eid = candidates[index];
      if ((layers[eid] & cameraLayers) === 0) continue;
      const atX = x[eid] - eyeX, atY = y[eid] - eyeY, atZ = z[eid] - eyeZ;
      const w = wx * atX + wy * atY + wz * atZ + w0;
      // A position in view settles it. Only the others need their size read.
      if (
        Math.abs(xx * atX + xy * atY + xz * atZ + x0) > w ||
        Math.abs(yx * atX + yy * atY + yz * atZ + y0) > w ||
        Math.abs(zx * atX + zy * atY + zz * atZ + z0) > w
      ) {
        const across = span(width[eid] * scaleX[eid], pivotX[eid]);
        const along = span(height[eid] * scaleY[eid], pivotY[eid]);
        const limit = nanUnlessFinite(w) - Math.sqrt(across * across + along * along);
        for (let plane = 0; plane < 24; plane += 4) {
          const inside = planes[plane] * atX + planes[plane + 1] * atY + planes[plane + 2] * atZ + planes[plane + 3];
          if (inside < limit) continue candidates;
        }
      }
      ids[count++] = eid;
    }
    quads.count = count;
  }

  // biome-ignore format: one row of the matrix per line
  function cullSideways(quads: Quads, candidates: Int32Array, first: number, end: number, view: View): void {
    const { ids } = quads;
    const { eye, clipFromEye: clip, sideSlope } = view;
    const eyeX = eye[0], eyeY = eye[1], eyeZ = eye[2];
    const xx = clip[0] / sideSlope, xy = clip[4] / sideSlope, xz = clip[8] / sideSlope, x0 = clip[12] / sideSlope;
    const wx = clip[3] / sideSlope, wy = clip[7] / sideSlope, wz = clip[11] / sideSlope, w0 = clip[15] / sideSlope;

    let count = quads.count;
    for (let index = first; index < end; index++) {
      const eid = candidates[index];
      const atX = x[eid] - eyeX, atY = y[eid] - eyeY, atZ = z[eid] - eyeZ;
      const w = wx * atX + wy * atY + wz * atZ + w0;
      const reach = span(width[eid] * scaleX[eid], pivotX[eid]) + span(height[eid] * scaleY[eid], pivotY[eid]);
      // No branch: in a forest, which trees are in view is too random for the processor to predict.
      ids[count] = eid;
      count += 1 ^ +(Math.abs(xx * atX + xy * atY + xz * atZ + x0) - w > reach + nanUnlessFinite(w));
    }
    quads.count = count;
  }

  return { cull, cullSideways };
}

/** From the pivot to the farther edge. */
const span = (size: number, pivot: number): number => Math.abs(size) * (Math.abs(pivot - 0.5) + 0.5);

/** NaN fails every comparison, and so is never outside. */
const nanUnlessFinite = (value: number): number => value * 0;

/** For billboards whose features can move them anywhere: layers now, and `cullShaped` afterwards. */
export function cullByLayers(
  quads: Quads,
  candidates: Int32Array,
  first: number,
  end: number,
  stores: Stores,
  view: View,
): void {
  const { layers } = stores.Billboard;
  for (let index = first; index < end; index++) {
    if (layers[candidates[index]] & view.layers) quads.ids[quads.count++] = candidates[index];
  }
}

/** Hides the finished quads whose four corners are all outside one plane. */
export function cullShaped(
  quads: Quads,
  first: number,
  { planes }: View,
  traits: Uint16Array,
  roundTraits: number,
): void {
  const { ids, records } = quads;
  for (let index = first; index < quads.count; index++) {
    const centre = index * RECORD + CENTRE;
    const right = index * RECORD + RIGHT;
    const up = index * RECORD + UP;
    for (let plane = 0; plane < 24; plane += 4) {
      const height = dot(planes, plane, records, centre) + planes[plane + 3];
      if (height >= 0) continue;
      const extent =
        traits[ids[index]] & roundTraits
          ? Math.sqrt(dot(records, right, records, right))
          : Math.abs(dot(planes, plane, records, right)) + Math.abs(dot(planes, plane, records, up));
      if (height + extent / 2 >= 0) continue;
      hideQuad(quads, index);
      break;
    }
  }
}

const dot = (a: FloatColumn, atA: number, b: FloatColumn, atB: number): number =>
  a[atA] * b[atB] + a[atA + 1] * b[atB + 1] + a[atA + 2] * b[atB + 2];
