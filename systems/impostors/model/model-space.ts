import { vec3 } from 'gl-matrix';
import { FOOT, MATERIAL } from '../../view/material-parts.ts';
import type { Quads } from '../../view/quads.ts';
import { CENTRE, RECORD, type Records } from '../../view/record.ts';
import type { View } from '../../view/view.ts';
import { MAX_CLOSENESS } from './capture-view.ts';
import { HALF_AXES, POSE, ROTATION } from './pose.ts';

/** What follows the x, y and z of a look. */
export const CLOSENESS = 3;

type Posed = Records & Pick<Quads, 'shears'>;

const AT_EYE = /* @__PURE__ */ new Float64Array(3);

/** The points `origin + distance × direction` of a model's unit ball, with `distance` in world units. */
export interface Line {
  origin: Float64Array;
  direction: Float64Array;
}

/** Of the model's ball, in world units. */
export function ballRadius({ parts: { pose } }: Records, index: number): number {
  const at = index * POSE + HALF_AXES;
  return Math.max(Math.abs(pose[at]), Math.abs(pose[at + 1]), Math.abs(pose[at + 2]));
}

/** Writes `out[to..to + 3)`: a world-space vector in the model's unit ball. */
export function intoModel(
  out: Float64Array,
  to: number,
  { parts: { pose }, shears }: Posed,
  index: number,
  vector: ArrayLike<number>,
): void {
  const at = index * POSE;
  // biome-ignore format: a quaternion
  const x = pose[at + ROTATION], y = pose[at + ROTATION + 1], z = pose[at + ROTATION + 2], w = pose[at + ROTATION + 3];
  const crossX = 2 * (y * vector[2] - z * vector[1]);
  const crossY = 2 * (z * vector[0] - x * vector[2]);
  const crossZ = 2 * (x * vector[1] - y * vector[0]);
  out[to] = (vector[0] - w * crossX + y * crossZ - z * crossY) / pose[at + HALF_AXES];
  out[to + 1] = (vector[1] - w * crossY + z * crossX - x * crossZ) / pose[at + HALF_AXES + 1];
  out[to + 2] = (vector[2] - w * crossZ + x * crossY - y * crossX) / pose[at + HALF_AXES + 2];
  const shear = shears?.[index];
  if (!shear) return;
  out[to] -= shear[0] * out[to + 1];
  out[to + 2] -= shear[1] * out[to + 1];
}

/** Shears a model about its foot, as `readModel` in model.vert.glsl does. */
export function leanModel(quads: Quads, index: number, leanFrom: (foot: vec3) => vec3): void {
  const pose = quads.parts.pose.subarray(index * POSE);
  const centre = quads.records.subarray(index * RECORD + CENTRE);
  const foot = quads.parts.material[index * MATERIAL + FOOT];
  const height = pose[HALF_AXES + 1];
  const up = vec3.transformQuat([], [0, 1, 0], pose.subarray(ROTATION));
  const lean = leanFrom(vec3.scaleAndAdd([], centre, up, height * foot));
  vec3.scale(lean, vec3.scaleAndAdd(lean, lean, up, -vec3.dot(lean, up)), Math.abs(height));
  vec3.scaleAndAdd(centre, centre, lean, -foot);
  const inModel = new Float64Array(3);
  intoModel(inModel, 0, quads, index, lean);
  (quads.shears ??= [])[index] = [inModel[0], inModel[2]];
}

/**
 * Writes `out[at..at + 4)`: the look and the closeness, as model.vert.glsl has them. Returns the eye's distance.
 * The quad's centre is relative to `origin`. It works in `out[0..3)`.
 */
// biome-ignore format: one vector per line
export function writeLook(out: Float64Array, at: number, { orthographic, back }: View, quads: Posed, index: number, origin: Float64Array = AT_EYE): number {
  const { records } = quads, from = index * RECORD + CENTRE;
  const x = out[0] = orthographic ? back[0] : -origin[0] - records[from];
  const y = out[1] = orthographic ? back[1] : -origin[1] - records[from + 1];
  const z = out[2] = (orthographic ? back[2] : -origin[2] - records[from + 2]) + 1e-12;
  intoModel(out, at, quads, index, out);
  const lookX = out[at], lookY = out[at + 1], lookZ = out[at + 2];
  const closeness = 1 / Math.sqrt(lookX * lookX + lookY * lookY + lookZ * lookZ);
  out[at] = lookX * closeness; out[at + 1] = lookY * closeness; out[at + 2] = lookZ * closeness;
  out[at + CLOSENESS] = orthographic ? 0 : Math.min(closeness, MAX_CLOSENESS);
  return Math.sqrt(x * x + y * y + z * z);
}
