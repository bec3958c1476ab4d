import { entityColumn, staggeredColumns } from './ecs/columns.ts';

/** A camera's pose is its Transform. */
export interface CameraStore {
  /** Radians, from the bottom of the view to its top. */
  fovY: Float32Array;
  /** World units. Above 0, the lens is orthographic. */
  orthoHeight: Float32Array;
  near: Float32Array;
  /** May be Infinity for a perspective lens. */
  far: Float32Array;
  layers: Uint32Array;
  /** The entity that billboards turn toward; 0 is this camera. */
  faceToward: Uint32Array;
  /** 1 orders billboards by depth instead of by distance. */
  sortByDepth: Uint8Array;
}

export function createCameraStore(capacity: number): CameraStore {
  const column = staggeredColumns(capacity);
  return {
    fovY: column(Float32Array, Math.PI / 3),
    orthoHeight: column(Float32Array),
    near: column(Float32Array, 0.1),
    far: column(Float32Array, 10_000),
    layers: column(Uint32Array, 0xffffffff),
    faceToward: entityColumn(capacity),
    sortByDepth: column(Uint8Array),
  };
}
