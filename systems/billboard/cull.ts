import type { Stores } from '../../components/world-state.ts';
import { CENTRE, hideQuad, type Quads, RECORD, RIGHT, UP } from './quads.ts';
import type { View } from './view.ts';

/**
 * Appends to `quads.ids` the candidates that the camera's layers include and that might touch its frustum,
 * however they turn. A bad number passes, to be counted as skipped by a later step.
 */
export function cull(
  quads: Quads,
  candidates: Int32Array,
  first: number,
  end: number,
  stores: Stores,
  view: View,
): void {
  const { x, y, z, scaleX, scaleY } = stores.Transform;
  const { width, height, pivotX, pivotY, layers } = stores.Billboard;
  const { ids } = quads;
  const { eye, planes, layers: cameraLayers } = view;
  // biome-ignore format: three coordinates
  const eyeX = eye[0], eyeY = eye[1], eyeZ = eye[2];
  // biome-ignore format: a table of planes
  const leftX = planes[0], leftY = planes[1], leftZ = planes[2], leftW = planes[3],
    rightX = planes[4], rightY = planes[5], rightZ = planes[6], rightW = planes[7],
    bottomX = planes[8], bottomY = planes[9], bottomZ = planes[10], bottomW = planes[11],
    topX = planes[12], topY = planes[13], topZ = planes[14], topW = planes[15],
    nearX = planes[16], nearY = planes[17], nearZ = planes[18], nearW = planes[19],
    farX = planes[20], farY = planes[21], farZ = planes[22], farW = planes[23];

  let count = quads.count;
  for (let index = first; index < end; index++) {
    const eid = candidates[index];
    const atX = x[eid] - eyeX;
    const atY = y[eid] - eyeY;
    const atZ = z[eid] - eyeZ;
    const across = width[eid] * scaleX[eid] * (Math.abs(pivotX[eid] - 0.5) + 0.5);
    const along = height[eid] * scaleY[eid] * (Math.abs(pivotY[eid] - 0.5) + 0.5);
    // Times zero turns an infinite position into NaN, which is outside no plane.
    const limit = (atX + atY + atZ) * 0 - Math.sqrt(across * across + along * along);
    const outside =
      +(leftX * atX + leftY * atY + leftZ * atZ + leftW < limit) |
      +(rightX * atX + rightY * atY + rightZ * atZ + rightW < limit) |
      +(bottomX * atX + bottomY * atY + bottomZ * atZ + bottomW < limit) |
      +(topX * atX + topY * atY + topZ * atZ + topW < limit) |
      +(nearX * atX + nearY * atY + nearZ * atZ + nearW < limit) |
      +(farX * atX + farY * atY + farZ * atZ + farW < limit) |
      +((layers[eid] & cameraLayers) === 0);
    // No branch: in a forest, which trees are in view is too random for the processor to predict.
    ids[count] = eid;
    count += outside ^ 1;
  }
  quads.count = count;
}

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
export function cullShaped(quads: Quads, first: number, { planes }: View): void {
  const { records } = quads;
  for (let index = first; index < quads.count; index++) {
    const centre = index * RECORD + CENTRE;
    const right = index * RECORD + RIGHT;
    const up = index * RECORD + UP;
    for (let plane = 0; plane < 24; plane += 4) {
      const height = heightAlong(planes, plane, records, centre) + planes[plane + 3];
      if (height >= 0) continue;
      const extent =
        Math.abs(heightAlong(planes, plane, records, right)) +
        Math.abs(heightAlong(planes, plane, records, up));
      if (height + extent / 2 >= 0) continue;
      hideQuad(quads, index);
      break;
    }
  }
}

const heightAlong = (planes: Float64Array, plane: number, records: Float32Array, at: number): number =>
  planes[plane] * records[at] + planes[plane + 1] * records[at + 1] + planes[plane + 2] * records[at + 2];
