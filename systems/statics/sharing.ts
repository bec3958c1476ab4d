import { vec3 } from 'gl-matrix';
import { Facing } from '../../components/billboard.ts';
import type { View } from '../view/view.ts';
import { type Bucket, facingToLight, turnsTowardEye } from './buckets.ts';

/** The ways to draw a cluster. The first two use its Static records. */
export const ONE_ROTATION = 0;
export const OWN_ROTATIONS = 1;
export const AS_IF_MOVING = 2;

/** Of a cluster's size, what float32 can lose on the way to the screen. */
const ROUNDING = 4e-7;
/** Nearer to their axis than this share of their distance, members may take the fallback orientation. */
const NEAR_AXIS = 1e-4;

/** Takes a list of centres and radii, a place in it, and a factor for that radius. */
type Judge = (spheres: Float64Array, sphere: number, growth: number) => number;

/** Chooses the cheapest way that moves no corner by more than half a pixel. */
// biome-ignore format: one vector per line
export function createJudge(bucket: Bucket, view: View, detailDistance: number): Judge {
  const { eye, faced, clipFromEye: clip, wSlope, halfPixel } = view;
  const facing = view.shadowsFor ? facingToLight(bucket.facing) : bucket.facing;
  const reach = bucket.radius;
  const sameEverywhere = faced.orthographic || !turnsTowardEye(facing);
  // How far from its position a corner swings as a billboard turns.
  const lever = sameEverywhere ? 0 : facing >= Facing.AxisX ? bucket.swing : reach;
  // The line through the faced eye about which the members turn fastest.
  const axis = vec3.normalize([], facing === Facing.Point ? faced.up : bucket.axis);
  const eyeX = faced.eye[0] - eye[0], eyeY = faced.eye[1] - eye[1], eyeZ = faced.eye[2] - eye[2];

  return (spheres, sphere, growth) => {
    const x = spheres[sphere * 4] - eye[0], y = spheres[sphere * 4 + 1] - eye[1], z = spheres[sphere * 4 + 2] - eye[2];
    const radius = spheres[sphere * 4 + 3] * growth;
    if (detailDistance > 0 && Math.sqrt(x * x + y * y + z * z) - radius <= detailDistance) return AS_IF_MOVING;
    const nearestW = clip[3] * x + clip[7] * y + clip[11] * z + clip[15] - wSlope * (radius + reach);
    // What shows is never nearer than the near plane.
    const allowed = halfPixel * Math.max(nearestW, view.nearestW) - ROUNDING * (radius + reach);
    if (!(allowed >= 0)) return AS_IF_MOVING;
    if (lever === 0) return ONE_ROTATION;

    const turn = turnAcross(x - eyeX, y - eyeY, z - eyeZ, radius, axis);
    if (turn === Infinity) return AS_IF_MOVING;
    return lever * turn <= allowed ? ONE_ROTATION : OWN_ROTATIONS;
  };
}

/**
 * The most that a billboard turns between a ball's centre and its edge, in radians: the radius, over the ball's distance
 * from the line along the unit `axis` through the faced eye. The centre is relative to that eye.
 */
export function turnAcross(x: number, y: number, z: number, radius: number, axis: ArrayLike<number>): number {
  const along = x * axis[0] + y * axis[1] + z * axis[2];
  const clearance = Math.sqrt(x * x + y * y + z * z - along * along) - radius;
  return clearance > NEAR_AXIS * (Math.abs(along) + radius + 0.1) ? radius / clearance : Infinity;
}
