import type { EntityId } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { readPoseMatrix, type TransformStore, writeTransform } from '../../components/transform.ts';

/** Unlike gl-matrix's `lookAt`, this stays steady when the entity looks along its up or sits on its target. */
export function aim(
  Transform: TransformStore,
  eid: EntityId,
  target: ArrayLike<number> | undefined,
  hint: number[],
): void {
  const pose = readPoseMatrix([], Transform, eid);
  const fromTarget = [0, 1, 2].map((axis) => (target ? pose[12 + axis] - target[axis] : 0));
  const back = vec3.normalize([], vec3.length(fromTarget) >= 1e-6 ? fromTarget : pose.slice(8));
  const up = vec3.normalize([], hint);
  const right = vec3.cross([], up, back);
  if (vec3.length(right) < 1e-5)
    vec3.cross(right, Math.abs(back[2]) < 0.9 ? [0, 0, -Math.sign(vec3.dot(back, up))] : [0, 1, 0], back);
  vec3.cross(up, back, vec3.normalize(right, right));
  writeTransform(Transform, eid, { rotation: rotationOf(right, up, back) });
}

/** gl-matrix's own ways to a quaternion allocate typed arrays, and round the axes' lengths to float32. */
// biome-ignore format: a matrix
function rotationOf([xx, xy, xz]: vec3, [yx, yy, yz]: vec3, [zx, zy, zz]: vec3): number[] {
  // Each row is the quaternion times one of its own parts. The diagonal adds up to 4, so one part is large.
  const rows = [
    [1 + xx - yy - zz, xy + yx, zx + xz, yz - zy],
    [xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz],
    [zx + xz, yz + zy, 1 - xx - yy + zz, xy - yx],
    [yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz],
  ];
  const best = rows.findLastIndex((row, index) => !(row[index] < 0.9));
  return rows[best].map((part) => part / (2 * Math.sqrt(rows[best][best])));
}
