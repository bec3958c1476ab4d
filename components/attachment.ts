import { entityColumn, staggeredColumns } from './ecs/columns.ts';

export interface AttachmentStore {
  /** 0 once the parent has been removed. */
  parent: Uint32Array;
  offsetX: Float32Array;
  offsetY: Float32Array;
  offsetZ: Float32Array;
  /** A quaternion, relative to the parent's. */
  rotationX: Float32Array;
  rotationY: Float32Array;
  rotationZ: Float32Array;
  rotationW: Float32Array;
  /** 1: the parent's rotation and scale move the offset, and the child turns too. 0: only its position counts. */
  turns: Uint8Array;
  /** 1 removes the entity in the first tick in which it has no parent. */
  removeWithParent: Uint8Array;
  /** 1: the parent's opacity multiplies the entity's, and it hides while the parent's `layers` are 0. */
  fadeWithParent: Uint8Array;
}

export function createAttachmentStore(capacity: number): AttachmentStore {
  const column = staggeredColumns(capacity);
  return {
    parent: entityColumn(capacity),
    offsetX: column(Float32Array),
    offsetY: column(Float32Array),
    offsetZ: column(Float32Array),
    rotationX: column(Float32Array),
    rotationY: column(Float32Array),
    rotationZ: column(Float32Array),
    rotationW: column(Float32Array, 1),
    turns: column(Uint8Array, 1),
    removeWithParent: column(Uint8Array),
    fadeWithParent: column(Uint8Array, 1),
  };
}
