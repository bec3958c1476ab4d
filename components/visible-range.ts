import { staggeredColumns } from './ecs/columns.ts';

/** Distances from the eye to the billboard's position. */
export interface VisibleRangeStore {
  near: Float32Array;
  /** May be Infinity. */
  far: Float32Array;
  /** The width of the band inside each limit over which it fades. A `near` of 0 has none. */
  fade: Float32Array;
}

export function createVisibleRangeStore(capacity: number): VisibleRangeStore {
  const column = staggeredColumns(capacity);
  return {
    near: column(Float32Array),
    far: column(Float32Array, Infinity),
    fade: column(Float32Array),
  };
}
