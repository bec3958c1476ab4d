import type { EntityId } from 'bitecs';
import { mat4 } from 'gl-matrix';
import { checkDirection, checkNumber, checkNumbers } from './ecs/checks.ts';
import { staggeredColumns } from './ecs/columns.ts';

export type FloatColumn = Float32Array | Float64Array;

/** World space. */
export interface TransformStore {
  x: FloatColumn;
  y: FloatColumn;
  z: FloatColumn;
  /** A quaternion. */
  rotationX: FloatColumn;
  rotationY: FloatColumn;
  rotationZ: FloatColumn;
  rotationW: FloatColumn;
  scaleX: FloatColumn;
  scaleY: FloatColumn;
  scaleZ: FloatColumn;
}

export interface TransformOptions {
  position?: ArrayLike<number>;
  /** A quaternion: x, y, z, w. */
  rotation?: ArrayLike<number>;
  /** One number for all three axes, or x, y, z. */
  scale?: number | ArrayLike<number>;
}

export function createTransformStore(
  capacity: number,
  host: Partial<TransformStore> = {},
  column = staggeredColumns(capacity),
): TransformStore {
  return {
    x: host.x ?? column(Float64Array),
    y: host.y ?? column(Float64Array),
    z: host.z ?? column(Float64Array),
    rotationX: host.rotationX ?? column(Float32Array),
    rotationY: host.rotationY ?? column(Float32Array),
    rotationZ: host.rotationZ ?? column(Float32Array),
    rotationW: host.rotationW ?? column(Float32Array, 1),
    scaleX: host.scaleX ?? column(Float32Array, 1),
    scaleY: host.scaleY ?? column(Float32Array, 1),
    scaleZ: host.scaleZ ?? column(Float32Array, 1),
  };
}

export function checkTransformOptions({ position, rotation, scale }: TransformOptions): void {
  checkNumbers('position', position, 3);
  checkDirection('rotation', rotation, 4);
  if (typeof scale === 'number') checkNumber('scale', scale);
  else checkNumbers('scale', scale, 3);
}

export function writeTransform(Transform: TransformStore, eid: EntityId, options: TransformOptions): void {
  const { position, rotation, scale } = options;
  if (position) {
    Transform.x[eid] = position[0];
    Transform.y[eid] = position[1];
    Transform.z[eid] = position[2];
  }
  if (rotation) {
    Transform.rotationX[eid] = rotation[0];
    Transform.rotationY[eid] = rotation[1];
    Transform.rotationZ[eid] = rotation[2];
    Transform.rotationW[eid] = rotation[3];
  }
  if (scale !== undefined) {
    const even = typeof scale === 'number';
    Transform.scaleX[eid] = even ? scale : scale[0];
    Transform.scaleY[eid] = even ? scale : scale[1];
    Transform.scaleZ[eid] = even ? scale : scale[2];
  }
}

/** Fills `out` with the entity's rotation and position. Importing gl-matrix's quat would bundle its slerp too. */
export function readPoseMatrix<Matrix extends Float64Array | number[]>(
  out: Matrix,
  Transform: TransformStore,
  eid: EntityId,
): Matrix {
  const { x, y, z, rotationX, rotationY, rotationZ, rotationW } = Transform;
  // biome-ignore format: a quaternion
  const i = rotationX[eid], j = rotationY[eid], k = rotationZ[eid], w = rotationW[eid];
  const toUnit = 1 / (Math.sqrt(i * i + j * j + k * k + w * w) || 1);
  const rotation = [i * toUnit, j * toUnit, k * toUnit, w * toUnit];
  mat4.fromRotationTranslation(out, rotation, [x[eid], y[eid], z[eid]]);
  return out;
}
