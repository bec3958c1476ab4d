import type { EntityId } from 'bitecs';
import { checkDirection, checkNumber, checkNumbers } from './checks.ts';
import { filledColumn } from './store.ts';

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

export function createTransformStore(capacity: number, host: Partial<TransformStore> = {}): TransformStore {
  return {
    x: host.x ?? new Float64Array(capacity),
    y: host.y ?? new Float64Array(capacity),
    z: host.z ?? new Float64Array(capacity),
    rotationX: host.rotationX ?? new Float32Array(capacity),
    rotationY: host.rotationY ?? new Float32Array(capacity),
    rotationZ: host.rotationZ ?? new Float32Array(capacity),
    rotationW: host.rotationW ?? filledColumn(capacity, 1),
    scaleX: host.scaleX ?? filledColumn(capacity, 1),
    scaleY: host.scaleY ?? filledColumn(capacity, 1),
    scaleZ: host.scaleZ ?? filledColumn(capacity, 1),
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
