import type { World } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { getPixelRatio } from '../../components/camera-inputs.ts';
import { getResource } from '../../components/world-state.ts';
import { getFeatures } from '../billboard/features.ts';
import type { View } from '../billboard/view.ts';

/** How one view's pixels relate to the world. */
export interface Screen {
  /** The last row of `clipFromEye`. */
  clipW: Float64Array;
  /** The moves that shift a point by one device pixel, per unit of clip-space w. */
  stepX: Float64Array;
  stepY: Float64Array;
  /** World units per CSS pixel, per unit of clip-space w. */
  unitsPerPixel: number;
}

/** Kept for one tick, since asking a canvas for its pixel ratio can force a layout. */
function createScreens(world: World): Map<View, Screen> {
  const screens = new Map<View, Screen>();
  getFeatures(world).beforeTick.push(() => screens.clear());
  return screens;
}

export function getScreen(world: World, view: View): Screen {
  const screens = getResource(world, createScreens);
  const screen = screens.get(view) ?? measureScreen(view, getPixelRatio(world, view.camera));
  screens.set(view, screen);
  return screen;
}

function measureScreen({ clipFromEye, up, back, viewport }: View, pixelRatio: number): Screen {
  const [clipX, clipY, clipW] = [0, 1, 3].map((row) => clipFromEye.filter((_, index) => index % 4 === row));
  const stepAlong = (direction: vec3, row: Float64Array, pixels: number): Float64Array =>
    Float64Array.from(vec3.scale([], direction, 2 / (pixels * vec3.dot(row, direction))));
  const stepX = stepAlong(vec3.cross([], up, back), clipX, viewport.width);
  const stepY = stepAlong(up, clipY, viewport.height);
  return { clipW, stepX, stepY, unitsPerPixel: vec3.length(stepY) * pixelRatio };
}
