import type { World } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { getPixelRatio } from '../../components/resources/camera-inputs.ts';
import { fixedNumbers } from '../billboard/active-view.ts';
import { getFeatures } from '../billboard/features.ts';
import type { View } from '../view/view.ts';

/** How the pixels of the active view relate to the world. As in `ActiveView`, the arrays are never replaced. */
export interface Screen {
  /** The moves that shift a point by one device pixel, per unit of clip-space w. */
  stepX: Float64Array;
  stepY: Float64Array;
  /** Half the viewport's width and height, in device pixels. */
  halfSize: Float64Array;
  /** One number: world units per CSS pixel, per unit of clip-space w. */
  pixelSize: Float64Array;
  /** One number: 1 under an orthographic lens. */
  parallel: Float64Array;
  measure(view: View): void;
}

export function createScreen(world: World): Screen {
  const [stepX, stepY, halfSize, pixelSize, parallel] = [3, 3, 2, 1, 1].map(fixedNumbers);
  /** Kept for one tick, since asking a canvas for its pixel ratio can force a layout. */
  const ratios = new Map<View, number>();
  let measured: View | undefined;
  getFeatures(world).beforeTick.push(() => {
    ratios.clear();
    measured = undefined;
  });

  function measure(view: View): void {
    if (view === measured) return;
    const { clipFromEye: clip, up, back, viewport } = (measured = view);
    halfSize.set([viewport.width / 2, viewport.height / 2]);
    const stepAlong = (direction: vec3, row: number): vec3 =>
      vec3.scale(
        [],
        direction,
        1 / (halfSize[row] * vec3.dot([clip[row], clip[row + 4], clip[row + 8]], direction)),
      );
    stepX.set(stepAlong(vec3.cross([], up, back), 0));
    stepY.set(stepAlong(up, 1));
    const ratio = ratios.get(view) ?? getPixelRatio(world, view.camera);
    ratios.set(view, ratio);
    pixelSize[0] = vec3.length(stepY) * ratio;
    parallel[0] = +view.orthographic;
  }
  return { stepX, stepY, halfSize, pixelSize, parallel, measure };
}
