import { staggeredColumns } from './ecs/columns.ts';

/** A point light at the entity's position. Its colour multiplies a surface's, as the sun's does. */
export interface LightStore {
  red: Float32Array;
  green: Float32Array;
  blue: Float32Array;
  /** Multiplies the colour. */
  intensity: Float32Array;
  /** World units. The light falls to nothing at this distance. */
  range: Float32Array;
}

export function createLightStore(capacity: number): LightStore {
  const column = staggeredColumns(capacity);
  return {
    red: column(Float32Array, 1),
    green: column(Float32Array, 1),
    blue: column(Float32Array, 1),
    intensity: column(Float32Array, 1),
    range: column(Float32Array, 10),
  };
}
