import { staggeredColumns } from './ecs/columns.ts';

/** Pixels are CSS pixels, and distances run from the eye to the billboard's position. */
export interface MarkerStore {
  /** 1: the billboard's width and height are pixels. */
  inPixels: Uint8Array;
  /** Limits to the height on screen. The width keeps in proportion. */
  minPixels: Float32Array;
  maxPixels: Float32Array;
  /** World units along the quad's right and up, before its roll. */
  offsetX: Float32Array;
  offsetY: Float32Array;
  pixelOffsetX: Float32Array;
  pixelOffsetY: Float32Array;
  /** 1 puts the quad's corner on the grid of device pixels. */
  snap: Uint8Array;
  /** Size and offsets are multiplied by `scaleFrom` up to `scaleNear`, and by `scaleTo` from `scaleFar` on. */
  scaleNear: Float32Array;
  scaleFar: Float32Array;
  scaleFrom: Float32Array;
  scaleTo: Float32Array;
  /** The same for opacity. */
  fadeNear: Float32Array;
  fadeFar: Float32Array;
  fadeFrom: Float32Array;
  fadeTo: Float32Array;
  /** World units toward the camera. The quad keeps its place and size on screen. */
  depthOffset: Float32Array;
  /** 1 draws it last, with no depth test. */
  onTop: Uint8Array;
}

export function createMarkerStore(capacity: number): MarkerStore {
  const column = staggeredColumns(capacity);
  return {
    inPixels: column(Uint8Array),
    minPixels: column(Float32Array),
    maxPixels: column(Float32Array, Infinity),
    offsetX: column(Float32Array),
    offsetY: column(Float32Array),
    pixelOffsetX: column(Float32Array),
    pixelOffsetY: column(Float32Array),
    snap: column(Uint8Array),
    scaleNear: column(Float32Array),
    scaleFar: column(Float32Array),
    scaleFrom: column(Float32Array, 1),
    scaleTo: column(Float32Array, 1),
    fadeNear: column(Float32Array),
    fadeFar: column(Float32Array),
    fadeFrom: column(Float32Array, 1),
    fadeTo: column(Float32Array, 1),
    depthOffset: column(Float32Array),
    onTop: column(Uint8Array),
  };
}
