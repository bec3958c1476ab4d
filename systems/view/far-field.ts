/**
 * Billboards beyond some distance are sorted from where the eye was a moment ago, so their keys hold still and the queue
 * can keep their order. A key depends on nothing but the position and the bias, so two at one position never swap.
 */
export interface FarField {
  eye: Float64Array;
  /** Where it begins, as a distance from that eye. Infinity while there is none. */
  from: number;
  /** Changes when those two do. */
  version: number;
  /** The camera in the last tick. */
  lastEye: Float64Array;
  lastBack: Float64Array;
}

/** How far the eye may stray, as a share of `from`. No distance is off by more, so two that swap differ by under 0.1%. */
export const MOST_DRIFT = 0.00049;

export const createFarField = (): FarField => ({
  eye: new Float64Array(3),
  from: Infinity,
  version: 0,
  lastEye: new Float64Array(3),
  lastBack: new Float64Array(3),
});

export function distanceFrom(eye: Float64Array, x: number, y: number, z: number): number {
  return Math.sqrt((x - eye[0]) * (x - eye[0]) + (y - eye[1]) * (y - eye[1]) + (z - eye[2]) * (z - eye[2]));
}

/** The distance by which a position in the world is sorted. */
export function sortDistance(eye: Float64Array, far: FarField, x: number, y: number, z: number): number {
  const held = distanceFrom(far.eye, x, y, z);
  return held > far.from ? held : distanceFrom(eye, x, y, z);
}
