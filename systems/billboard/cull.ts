import type { EntityId } from 'bitecs';
import type { Stores } from '../../components/stores.ts';
import { isOutside } from '../view/view.ts';
import type { ActiveView } from './active-view.ts';
import type { Measure } from './bounds.ts';
import type { Chunk } from './chunk.ts';
import type { Bounds } from './features.ts';

/** Both keep bad numbers, for a later step to count. */
export interface Culling {
  /** Keeps those of the chunk's ids that are in the active view's layers and might touch its frustum. */
  cull: () => void;
  /** A rough first sieve, which appends `candidates[first..end)` to the chunk's ids. It knows of features only by their `margin`. */
  cullSideways: (candidates: Int32Array, first: number, end: number, margin: Bounds) => void;
}

// biome-ignore format: one vector per line
export function createCulling(stores: Stores, chunk: Chunk, activeView: ActiveView, measure: Measure): Culling {
  const { x, y, z, scaleX, scaleY } = stores.Transform;
  const { width, height, pivotX, pivotY, layers } = stores.Billboard;
  const { eye, clip, planes, sideways } = activeView;
  const { ids } = chunk;
  const bounds = { radius: 0.5, pixels: 0.5, sway: 0.5, range: Infinity };

  function cull(): void {
    const eyeX = eye[0], eyeY = eye[1], eyeZ = eye[2];
    const xx = clip[0], xy = clip[4], xz = clip[8], x0 = clip[12];
    const yx = clip[1], yy = clip[5], yz = clip[9], y0 = clip[13];
    const zx = clip[2], zy = clip[6], zz = clip[10], z0 = clip[14];
    const wx = clip[3], wy = clip[7], wz = clip[11], w0 = clip[15];
    const cameraLayers = activeView.view.layers | 0;
    let count = 0;
    for (let index = 0, end = chunk.count | 0; index < end; index++) {
      const eid = ids[index];
      if ((layers[eid] & cameraLayers) === 0) continue;
      const atX = x[eid] - eyeX, atY = y[eid] - eyeY, atZ = z[eid] - eyeZ;
      const w = wx * atX + wy * atY + wz * atZ + w0;
      // A position in view settles it. Only the others need measuring.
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
    measure(bounds, eid);
    if (bounds.pixels !== 0)
      bounds.radius += bounds.pixels * activeView.pixelSize() * Math.abs(clip[3] * atX + clip[7] * atY + clip[11] * atZ + clip[15]);
    if (bounds.sway !== 0) bounds.radius *= 1 + bounds.sway * activeView.view.wind.strength;
    return !isOutside(planes, atX, atY, atZ, bounds.radius) || !Number.isFinite(atX + atY + atZ);
  }

  function cullSideways(candidates: Int32Array, first: number, end: number, margin: Bounds): void {
    const { wind, sideSlope } = activeView.view;
    // The view is widened, and all is scaled down by what the wind adds, so that the loop needs no margin.
    const growth = 1 + margin.sway * wind.strength, shrink = 1 / growth;
    const wider = margin.pixels > 0 ? shrink + margin.pixels * activeView.pixelSize() * sideSlope : shrink;
    const xx = sideways[0] * shrink, xy = sideways[1] * shrink, xz = sideways[2] * shrink, x0 = sideways[3] * shrink;
    const wx = sideways[4] * wider, wy = sideways[5] * wider, wz = sideways[6] * wider, w0 = sideways[7] * wider + margin.radius;
    let count = chunk.count | 0;
    for (let index = first | 0, last = end | 0; index < last; index++) {
      const eid = candidates[index];
      const atX = x[eid], atY = y[eid], atZ = z[eid];
      const outside = Math.abs(xx * atX + xy * atY + xz * atZ + x0) - (wx * atX + wy * atY + wz * atZ + w0);
      // Generous, but short.
      const size = Math.abs(width[eid] * scaleX[eid]) + Math.abs(height[eid] * scaleY[eid]);
      const radius = size + size * (Math.abs(pivotX[eid]) + Math.abs(pivotY[eid]));
      ids[count] = eid;
      // No branch on the radius: in a forest, which trees are in view is too random for the processor to predict.
      count = (outside < Infinity ? count + 1 - +(outside > radius) : count + 1) | 0;
    }
    chunk.count = count;
  }

  return { cull, cullSideways };
}
