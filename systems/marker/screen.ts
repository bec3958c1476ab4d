import { vec3 } from 'gl-matrix';
import { fixedNumbers } from '../billboard/active-view.ts';
import type { View } from '../view/view.ts';

/** How a view's device pixels relate to the world. As in `ActiveView`, the arrays are never replaced. */
export interface Screen {
  /** The moves that shift a point by one device pixel, per unit of clip-space w. */
  stepX: Float64Array;
  stepY: Float64Array;
  /** Half the viewport's width and height. */
  halfSize: Float64Array;
}

export const createScreen = (): Screen => ({
  stepX: fixedNumbers(3),
  stepY: fixedNumbers(3),
  halfSize: fixedNumbers(2),
});

export function measureScreen(
  { stepX, stepY, halfSize }: Screen,
  { clipFromEye: clip, up, back, viewport }: View,
): void {
  halfSize.set([viewport.width / 2, viewport.height / 2]);
  const stepAlong = (direction: vec3, row: number): vec3 =>
    vec3.scale(
      [],
      direction,
      1 / (halfSize[row] * vec3.dot([clip[row], clip[row + 4], clip[row + 8]], direction)),
    );
  stepX.set(stepAlong(vec3.cross([], up, back), 0));
  stepY.set(stepAlong(up, 1));
}
