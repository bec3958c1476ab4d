import { CENTRE, RECORD, RIGHT, UP } from '../view/record.ts';
import type { View } from '../view/view.ts';

/** A box is its left, bottom, right and top, in device pixels from the viewport's bottom left. */
export const BOX = 4;

/**
 * Writes the box round one of the view's quads, `padding` larger on every side and cut to the viewport.
 * Returns false if the quad is off the screen, or has no box because it reaches behind the eye.
 */
// biome-ignore format: one vector per line
export function measureBox(boxes: Float32Array, box: number, view: View, quad: number, padding: number): boolean {
  const { clipFromEye: clip, viewport: { width, height }, quads: { records } } = view;
  const at = quad * RECORD;
  const x = records[at + CENTRE], y = records[at + CENTRE + 1], z = records[at + CENTRE + 2];
  const rightX = records[at + RIGHT], rightY = records[at + RIGHT + 1], rightZ = records[at + RIGHT + 2];
  const upX = records[at + UP], upY = records[at + UP + 1], upZ = records[at + UP + 2];
  const centreW = clip[3] * x + clip[7] * y + clip[11] * z + clip[15];
  const acrossW = (clip[3] * rightX + clip[7] * rightY + clip[11] * rightZ) / 2;
  const alongW = (clip[3] * upX + clip[7] * upY + clip[11] * upZ) / 2;
  if (!(centreW > Math.abs(acrossW) + Math.abs(alongW))) return false;

  for (let axis = 0; axis < 2; axis++) {
    const centre = clip[axis] * x + clip[4 + axis] * y + clip[8 + axis] * z + clip[12 + axis];
    const across = (clip[axis] * rightX + clip[4 + axis] * rightY + clip[8 + axis] * rightZ) / 2;
    const along = (clip[axis] * upX + clip[4 + axis] * upY + clip[8 + axis] * upZ) / 2;
    const first = (centre - across - along) / (centreW - acrossW - alongW);
    const second = (centre + across - along) / (centreW + acrossW - alongW);
    const third = (centre - across + along) / (centreW - acrossW + alongW);
    const fourth = (centre + across + along) / (centreW + acrossW + alongW);
    const least = Math.min(first, second, third, fourth), most = Math.max(first, second, third, fourth);
    if (!(least < 1 && most > -1 && least < most)) return false;
    const size = axis === 0 ? width : height;
    boxes[box * BOX + axis] = Math.max((least + 1) * size / 2 - padding, 0);
    boxes[box * BOX + 2 + axis] = Math.min((most + 1) * size / 2 + padding, size);
  }
  return true;
}
