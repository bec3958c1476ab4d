import type { EntityId } from 'bitecs';
import type { Stores } from '../../components/stores.ts';
import type { Quads } from '../view/quads.ts';
import type { ActiveView } from './active-view.ts';

/** Each appends to the chunk's ids those of `candidates[first..end)` that pass, and keeps bad numbers for a later step to count. */
export interface Culling {
  /** Keeps the billboards that are in `cameraLayers` and might touch the frustum, however they turn. */
  cull: (candidates: Int32Array, first: number, end: number, cameraLayers: number) => void;
  /** A rough first sieve, for when most lie outside. */
  cullSideways: (candidates: Int32Array, first: number, end: number) => void;
  /** For billboards whose features can move them anywhere. `cullShaped` does the rest afterwards. */
  cullByLayers: (candidates: Int32Array, first: number, end: number, cameraLayers: number) => void;
}

// biome-ignore format: one vector per line
export function createCulling(stores: Stores, chunk: Quads, { eye, clip, planes, sideways }: ActiveView): Culling {
  const { x, y, z, scaleX, scaleY } = stores.Transform;
  const { width, height, pivotX, pivotY, layers } = stores.Billboard;
  const { ids } = chunk;

  function cull(candidates: Int32Array, first: number, end: number, cameraLayers: number): void {
    const eyeX = eye[0], eyeY = eye[1], eyeZ = eye[2];
    const xx = clip[0], xy = clip[4], xz = clip[8], x0 = clip[12];
    const yx = clip[1], yy = clip[5], yz = clip[9], y0 = clip[13];
    const zx = clip[2], zy = clip[6], zz = clip[10], z0 = clip[14];
    const wx = clip[3], wy = clip[7], wz = clip[11], w0 = clip[15];
    let count = chunk.count;
    for (let index = first; index < end; index++) {
      const eid = candidates[index];
      if ((layers[eid] & cameraLayers) === 0) continue;
      const atX = x[eid] - eyeX, atY = y[eid] - eyeY, atZ = z[eid] - eyeZ;
      const w = wx * atX + wy * atY + wz * atZ + w0;
      // A position in view settles it. Only the others need their size read.
      const inView =
        Math.abs(xx * atX + xy * atY + xz * atZ + x0) <= w &&
        Math.abs(yx * atX + yy * atY + yz * atZ + y0) <= w &&
        Math.abs(zx * atX + zy * atY + zz * atZ + z0) <= w;
      if (inView || mightReachIn(eid)) ids[count++] = eid;
    }
    chunk.count = count;
  }

  function mightReachIn(eid: EntityId): boolean {
    const atX = x[eid] - eye[0], atY = y[eid] - eye[1], atZ = z[eid] - eye[2];
    const across = span(width[eid] * scaleX[eid], pivotX[eid]);
    const along = span(height[eid] * scaleY[eid], pivotY[eid]);
    const limit = nanUnlessFinite(atX + atY + atZ) - Math.sqrt(across * across + along * along);
    for (let plane = 0; plane < 24; plane += 4) {
      if (planes[plane] * atX + planes[plane + 1] * atY + planes[plane + 2] * atZ + planes[plane + 3] < limit) return false;
    }
    return true;
  }

  function cullSideways(candidates: Int32Array, first: number, end: number): void {
    const xx = sideways[0], xy = sideways[1], xz = sideways[2], x0 = sideways[3];
    const wx = sideways[4], wy = sideways[5], wz = sideways[6], w0 = sideways[7];
    let count = chunk.count;
    for (let index = first; index < end; index++) {
      const eid = candidates[index];
      const across = xx * x[eid] + xy * y[eid] + xz * z[eid] + x0;
      const w = wx * x[eid] + wy * y[eid] + wz * z[eid] + w0;
      // Generous, but short.
      const size = Math.abs(width[eid] * scaleX[eid]) + Math.abs(height[eid] * scaleY[eid]);
      const reach = size + size * (Math.abs(pivotX[eid]) + Math.abs(pivotY[eid]));
      // No branch: in a forest, which trees are in view is too random for the processor to predict.
      // Less itself, an infinite w gives NaN, which is never outside.
      ids[count] = eid;
      count = (count + 1 - +(Math.abs(across) - w > reach + (w - w))) | 0;
    }
    chunk.count = count;
  }

  function cullByLayers(candidates: Int32Array, first: number, end: number, cameraLayers: number): void {
    for (let index = first; index < end; index++) {
      if (layers[candidates[index]] & cameraLayers) ids[chunk.count++] = candidates[index];
    }
  }

  return { cull, cullSideways, cullByLayers };
}

/** From the pivot to the farther edge. */
const span = (size: number, pivot: number): number => Math.abs(size) * (Math.abs(pivot - 0.5) + 0.5);

/** NaN fails every comparison, and so is never outside. */
// oxlint-disable-next-line oxc/erasing-op -- Infinity and NaN times 0 are NaN.
const nanUnlessFinite = (value: number): number => value * 0;
