import { filledColumn } from './columns.ts';

export interface StretchStore {
  /** World units a second. */
  velocityX: Float32Array;
  velocityY: Float32Array;
  velocityZ: Float32Array;
  /** The quad grows by the way that it travels across the view in this time. */
  seconds: Float32Array;
}

export function createStretchStore(capacity: number): StretchStore {
  return {
    velocityX: new Float32Array(capacity),
    velocityY: new Float32Array(capacity),
    velocityZ: new Float32Array(capacity),
    seconds: filledColumn(capacity, 0.1),
  };
}
