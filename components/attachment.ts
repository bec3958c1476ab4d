import { entityColumn, filledColumn } from './columns.ts';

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
  return {
    parent: entityColumn(capacity),
    offsetX: new Float32Array(capacity),
    offsetY: new Float32Array(capacity),
    offsetZ: new Float32Array(capacity),
    rotationX: new Float32Array(capacity),
    rotationY: new Float32Array(capacity),
    rotationZ: new Float32Array(capacity),
    rotationW: filledColumn(capacity, 1),
    turns: new Uint8Array(capacity).fill(1),
    removeWithParent: new Uint8Array(capacity),
    fadeWithParent: new Uint8Array(capacity).fill(1),
  };
}
