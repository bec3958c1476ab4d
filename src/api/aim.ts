import type { EntityId } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { readPoseMatrix, type TransformStore, writeTransform } from '../../components/transform.ts';

/** Working space, since games aim a camera in every frame. */
const pose = /* @__PURE__ */ new Float64Array(16);
const right = /* @__PURE__ */ new Float64Array(3);
const up = /* @__PURE__ */ new Float64Array(3);
const back = /* @__PURE__ */ new Float64Array(3);

/** Unlike gl-matrix's `lookAt`, this stays steady when the entity looks along its up or sits on its target. */
export function aim(
  Transform: TransformStore,
  eid: EntityId,
  target: ArrayLike<number> | undefined,
  hint: number[],
): void {
  const { x, y, z } = Transform;
  if (target) vec3.set(back, x[eid] - target[0], y[eid] - target[1], z[eid] - target[2]);
  if (!target || !(vec3.length(back) >= 1e-6)) back.set(readPoseMatrix(pose, Transform, eid).subarray(8, 11));
  vec3.normalize(back, back);
  vec3.cross(right, vec3.normalize(up, hint), back);
  if (vec3.length(right) < 1e-5)
    vec3.cross(right, Math.abs(back[2]) < 0.9 ? [0, 0, -Math.sign(vec3.dot(back, up))] : [0, 1, 0], back);
  vec3.cross(up, back, vec3.normalize(right, right));
  writeTransform(Transform, eid, { rotation: rotationOfAxes() });
}

/** gl-matrix's own ways to a quaternion allocate typed arrays, and round the axes' lengths to float32. */
// biome-ignore format: a matrix
function rotationOfAxes(): number[] {
  const xx = right[0], xy = right[1], xz = right[2], yx = up[0], yy = up[1], yz = up[2], zx = back[0], zy = back[1], zz = back[2];
  // Each row is the quaternion times one of its own parts. The diagonal adds up to 4, so one part is large.
  const row =
    1 + xx + yy + zz >= 0.9 ? [yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz]
    : 1 - xx - yy + zz >= 0.9 ? [zx + xz, yz + zy, 1 - xx - yy + zz, xy - yx]
    : 1 - xx + yy - zz >= 0.9 ? [xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz]
    : [1 + xx - yy - zz, xy + yx, zx + xz, yz - zy];
  const length = Math.sqrt(row[0] * row[0] + row[1] * row[1] + row[2] * row[2] + row[3] * row[3]);
  return row.map((part) => part / length);
}
