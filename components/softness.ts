import { staggeredColumns } from './ecs/columns.ts';

export interface SoftnessStore {
  /** World units. The quad fades out over this much depth in front of the host's geometry. */
  distance: Float32Array;
}

export const createSoftnessStore = (capacity: number): SoftnessStore => ({
  distance: staggeredColumns(capacity)(Float32Array, 1),
});
