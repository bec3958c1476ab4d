import { filledColumn } from './columns.ts';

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
  return {
    inPixels: new Uint8Array(capacity),
    minPixels: new Float32Array(capacity),
    maxPixels: filledColumn(capacity, Infinity),
    offsetX: new Float32Array(capacity),
    offsetY: new Float32Array(capacity),
    pixelOffsetX: new Float32Array(capacity),
    pixelOffsetY: new Float32Array(capacity),
    snap: new Uint8Array(capacity),
    scaleNear: new Float32Array(capacity),
    scaleFar: new Float32Array(capacity),
    scaleFrom: filledColumn(capacity, 1),
    scaleTo: filledColumn(capacity, 1),
    fadeNear: new Float32Array(capacity),
    fadeFar: new Float32Array(capacity),
    fadeFrom: filledColumn(capacity, 1),
    fadeTo: filledColumn(capacity, 1),
    depthOffset: new Float32Array(capacity),
    onTop: new Uint8Array(capacity),
  };
}
