import { filledColumn } from './columns.ts';

/** Distances from the eye to the billboard's position. */
export interface VisibleRangeStore {
  near: Float32Array;
  /** May be Infinity. */
  far: Float32Array;
  /** The width of the band inside each limit over which it fades. A `near` of 0 has none. */
  fade: Float32Array;
}

export function createVisibleRangeStore(capacity: number): VisibleRangeStore {
  return {
    near: new Float32Array(capacity),
    far: filledColumn(capacity, Infinity),
    fade: new Float32Array(capacity),
  };
}
