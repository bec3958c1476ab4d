import { staggeredColumns } from './ecs/columns.ts';

export interface StretchStore {
  /** World units a second. */
  velocityX: Float32Array;
  velocityY: Float32Array;
  velocityZ: Float32Array;
  /** The quad grows by the way that it travels across the view in this time. */
  seconds: Float32Array;
}

export function createStretchStore(capacity: number): StretchStore {
  const column = staggeredColumns(capacity);
  return {
    velocityX: column(Float32Array),
    velocityY: column(Float32Array),
    velocityZ: column(Float32Array),
    seconds: column(Float32Array, 0.1),
  };
}
