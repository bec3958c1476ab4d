import { vec3 } from 'gl-matrix';

/** One picture of a model, in the model's unit ball. */
export interface CaptureView {
  /** Toward the camera. With `right` and `up`, orthonormal. */
  look: number[];
  right: number[];
  up: number[];
  /** One over the camera's distance: 0 for an orthographic picture. */
  closeness: number;
  /** Left, bottom, width and height of what it shows, on the plane through the centre. */
  window: number[];
}

/** A camera that is nearer, or inside the ball, sees the picture from here. model.vert.glsl has the same number. */
export const MAX_CLOSENESS = 0.8;

/** Upright, except from straight above or below. */
export function captureAxes(look: number[]): Pick<CaptureView, 'look' | 'right' | 'up'> {
  const level = Math.hypot(look[0], look[2]);
  const right = level > 1e-6 ? [look[2] / level, 0, -look[0] / level] : [1, 0, 0];
  return { look, right, up: vec3.cross([], look, right) as number[] };
}

/** The same orthographic picture from the other side, so mirrored. */
export function fromBehind({
  look,
  right,
  up,
  window: [left, bottom, width, height],
}: CaptureView): CaptureView {
  const [back, mirrored] = [look, right].map((axis) => axis.map((part) => -part));
  return { look: back, right: mirrored, up, closeness: 0, window: [-left - width, bottom, width, height] };
}

/** Fits the outline tightly into a square of `pixels`, less a clear pixel at each edge. */
export function frameCapture(
  outline: Float32Array,
  look: number[],
  closeness: number,
  pixels: number,
): CaptureView {
  const axes = captureAxes(look);
  const { right, up } = axes;
  let [left, bottom, farRight, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < outline.length; at += 3) {
    // biome-ignore format: three coordinates
    const x = outline[at], y = outline[at + 1], z = outline[at + 2];
    const nearness = 1 / (1 - closeness * (x * look[0] + y * look[1] + z * look[2]));
    const across = (x * right[0] + z * right[2]) * nearness;
    const along = (x * up[0] + y * up[1] + z * up[2]) * nearness;
    if (across < left) left = across;
    if (across > farRight) farRight = across;
    if (along < bottom) bottom = along;
    if (along > top) top = along;
  }
  // A flat model seen edge-on has no width.
  const [width, height] = [farRight - left, top - bottom].map(
    (side) => (Math.max(side, 0.01) * pixels) / (pixels - 2),
  );
  const window = [(left + farRight - width) / 2, (bottom + top - height) / 2, width, height];
  return { ...axes, closeness, window };
}
