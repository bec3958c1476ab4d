import { Facing, usesAxis } from '../../components/billboard.ts';
import type { Scene } from '../billboard/place.ts';
import type { View } from '../billboard/view.ts';
import type { Kind, Kinds } from './kinds.ts';

/** The most that sharing a rotation may move a corner on screen. */
const TOLERANCE_PIXELS = 0.5;
/** Of a cluster's size and distance, what float32 can lose on the way to the screen. */
const ROUNDING = 4e-7;
/** Nearer to their axis than this share of their distance, members may take `orient`'s fallback. */
const NEAR_AXIS = 1e-4;

/** What decides, for one kind and one view, whether a cluster's members can share a rotation. */
export interface Sharing {
  /** The line through the faced eye about which the members turn fastest. */
  axis: Float64Array;
  /** The faced eye, relative to the view's. */
  eye: Float64Array;
  /** How far from its position a corner is swung. 0 if the rotation is the same everywhere. */
  lever: number;
  reach: number;
  /** The world units that a corner may move, per unit of clip-space w. */
  tolerance: number;
  /** How fast clip-space w changes with position. */
  slope: number;
  /** Nearer than this, a feature needs the camera. */
  steadyBeyond: number;
}

export function createSharing(): Sharing {
  return {
    axis: new Float64Array(3),
    eye: new Float64Array(3),
    lever: 0.5,
    reach: 0.5,
    tolerance: 0.5,
    slope: 0.5,
    steadyBeyond: 0.5,
  };
}

export function prepareSharing(sharing: Sharing, kinds: Kinds, kind: Kind, scene: Scene, view: View): void {
  const { faced, clipFromEye: clip, viewport } = view;
  const { facing: facings, axisX, axisY, axisZ } = kinds.stores.Billboard;
  const { row } = kind;
  sharing.steadyBeyond = row < 0 ? Infinity : -Infinity;
  if (row < 0) return;
  for (const { feature, trait } of scene.features.list) {
    if (kind.features & trait)
      sharing.steadyBeyond = Math.max(
        sharing.steadyBeyond,
        feature.steadyBeyond?.(view, kind.reach) ?? Infinity,
      );
  }

  const facing = facings[row];
  const axis = usesAxis(facing)
    ? [axisX[row], axisY[row], axisZ[row]]
    : facing === Facing.Point
      ? faced.up
      : [Facing.AxisX, Facing.AxisY, Facing.AxisZ].map((about) => +(facing === about));
  const length = Math.hypot(axis[0], axis[1], axis[2]);
  for (let part = 0; part < 3; part++) {
    sharing.axis[part] = axis[part] / length;
    sharing.eye[part] = faced.eye[part] - view.eye[part];
  }
  const sameEverywhere =
    faced.orthographic || facing === Facing.None || facing === Facing.View || facing === Facing.ViewAxis;
  sharing.lever = sameEverywhere ? 0 : facing >= Facing.AxisX ? kind.swing : kind.reach;
  sharing.reach = kind.reach;
  sharing.slope = Math.hypot(clip[3], clip[7], clip[11]);

  // A move shows most at the edge of the view, where perspective stretches it.
  const stretch = (line: number, sign: number): number =>
    Math.hypot(
      clip[line] + sign * clip[3],
      clip[4 + line] + sign * clip[7],
      clip[8 + line] + sign * clip[11],
    );
  const acrossPixels = (Math.max(stretch(0, 1), stretch(0, -1)) * viewport.width) / 2;
  const upPixels = (Math.max(stretch(1, 1), stretch(1, -1)) * viewport.height) / 2;
  sharing.tolerance = TOLERANCE_PIXELS / Math.hypot(acrossPixels, upPixels);
}

/** `sphere` holds the cluster's centre, relative to the eye, and its radius. */
export function canShare(sharing: Sharing, sphere: Float64Array, clip: Float64Array): boolean {
  // biome-ignore format: a sphere
  const x = sphere[0], y = sphere[1], z = sphere[2], radius = sphere[3];
  const distance = Math.sqrt(x * x + y * y + z * z);
  if (!(distance - radius > sharing.steadyBeyond)) return false;

  let error = ROUNDING * radius;
  if (sharing.lever > 0) {
    // Moving a billboard by s turns it by at most s over its distance from the axis line.
    const { axis, eye } = sharing;
    // biome-ignore format: three coordinates
    const fromX = x - eye[0], fromY = y - eye[1], fromZ = z - eye[2];
    const along = fromX * axis[0] + fromY * axis[1] + fromZ * axis[2];
    const clearance = Math.sqrt(fromX * fromX + fromY * fromY + fromZ * fromZ - along * along) - radius;
    if (!(clearance > NEAR_AXIS * (Math.abs(along) + radius + 0.1))) return false;
    error += (sharing.lever * radius) / clearance;
  }
  const nearestW =
    clip[3] * x + clip[7] * y + clip[11] * z + clip[15] - sharing.slope * (radius + sharing.reach);
  return error <= sharing.tolerance * nearestW;
}
