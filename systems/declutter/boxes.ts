import { CENTRE, RECORD, RIGHT, UP } from '../view/record.ts';
import type { View } from '../view/view.ts';

/** A box is its left, bottom, right and top, in device pixels from the viewport's bottom left. */
export const BOX = 4;

/**
 * Writes the box round one of the view's quads, cut to the viewport. It fits exactly if the quad is parallel to the
 * screen, and is otherwise as large as if all of the quad were as near as its nearest corner.
 * Returns false if the quad is off the screen, or has no box because it reaches behind the eye.
 */
// biome-ignore format: one vector per line
export function measureBox(boxes: Float32Array, box: number, view: View, quad: number): boolean {
  const { clipFromEye: clip, viewport: { width, height }, quads: { records } } = view;
  const at = quad * RECORD;
  const x = records[at + CENTRE], y = records[at + CENTRE + 1], z = records[at + CENTRE + 2];
  const rightX = records[at + RIGHT], rightY = records[at + RIGHT + 1], rightZ = records[at + RIGHT + 2];
  const upX = records[at + UP], upY = records[at + UP + 1], upZ = records[at + UP + 2];
  const w = clip[3] * x + clip[7] * y + clip[11] * z + clip[15];
  const acrossW = clip[3] * rightX + clip[7] * rightY + clip[11] * rightZ;
  const alongW = clip[3] * upX + clip[7] * upY + clip[11] * upZ;
  const nearestW = w - (Math.abs(acrossW) + Math.abs(alongW)) / 2;
  if (!(nearestW > 0)) return false;

  for (let axis = 0; axis < 2; axis++) {
    const perX = clip[axis], perY = clip[4 + axis], perZ = clip[8 + axis];
    const centre = (perX * x + perY * y + perZ * z + clip[12 + axis]) / w;
    const across = perX * rightX + perY * rightY + perZ * rightZ - centre * acrossW;
    const along = perX * upX + perY * upY + perZ * upZ - centre * alongW;
    const extent = (Math.abs(across) + Math.abs(along)) / (2 * nearestW);
    const least = centre - extent, most = centre + extent;
    if (!(least < 1 && most > -1 && extent > 0)) return false;
    const half = (axis === 0 ? width : height) / 2;
    boxes[box * BOX + axis] = (least > -1 ? least + 1 : 0) * half;
    boxes[box * BOX + 2 + axis] = (most < 1 ? most + 1 : 2) * half;
  }
  return true;
}

export function padBox(boxes: Float32Array, box: number, padding: number): void {
  boxes[box * BOX] -= padding;
  boxes[box * BOX + 1] -= padding;
  boxes[box * BOX + 2] += padding;
  boxes[box * BOX + 3] += padding;
}
