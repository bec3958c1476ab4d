/** A position's sort key before its bias. The position is relative to the eye; `back` is the camera's +z. */
export function distanceOrDepth(
  x: number,
  y: number,
  z: number,
  byDepth: boolean,
  back: Float64Array,
): number {
  return byDepth ? -(x * back[0] + y * back[1] + z * back[2]) : Math.sqrt(x * x + y * y + z * z);
}
