import type { World } from 'bitecs';
import { getPixelRatio } from '../../components/resources/camera-inputs.ts';
import { createView, type View, watchingEye } from '../view/view.ts';

/**
 * A copy of the view that is being worked on. The per-billboard loops close over these arrays, the stores and
 * the chunk, none of which is ever replaced. That lets the JavaScript compiler read them at fixed addresses.
 */
export interface ActiveView {
  view: View;
  /** Changes whenever the rest may have, for features that keep what they derive from it. */
  version: number;
  eye: Float64Array;
  /** The eye, or for a shadow view its camera's. */
  watchingEye: Float64Array;
  back: Float64Array;
  clip: Float64Array;
  planes: Float64Array;
  /** Rows x and w of `clip`, for world positions, scaled so that |x| − w is at most the distance outside the view. */
  sideways: Float64Array;
  /** From the faced eye to the view's own. */
  fromFaced: Float64Array;
  facedUp: Float64Array;
  facedBack: Float64Array;
  /** World units per CSS pixel, per unit of clip-space w. Asking a canvas can force a layout, so it waits for a call. */
  pixelSize: () => number;
  knownPixelSize: number;
}

/** Without a buffer of its own, a short array would live on the heap and move. */
export const fixedNumbers = (length: number): Float64Array => new Float64Array(new ArrayBuffer(length * 8));

export function createActiveView(world: World): ActiveView {
  const [eye, back, clip, planes, sideways, fromFaced, facedUp, facedBack] = [3, 3, 16, 24, 8, 3, 3, 3].map(
    fixedNumbers,
  );
  function measurePixel(): number {
    const { up, viewport, camera } = active.view;
    return (
      (2 * getPixelRatio(world, camera)) /
      Math.abs(viewport.height * (clip[1] * up[0] + clip[5] * up[1] + clip[9] * up[2]))
    );
  }
  // biome-ignore format: a list of words
  const active: ActiveView = {
    view: createView(0), version: 0, eye, back, clip, planes, sideways, fromFaced, facedUp, facedBack,
    pixelSize: () => (active.knownPixelSize ||= measurePixel()),
    watchingEye: fixedNumbers(3), knownPixelSize: Number.NaN,
  };
  return active;
}

export function activateView(active: ActiveView, view: View): void {
  const { eye, faced, clipFromEye } = view;
  active.view = view;
  active.version++;
  active.knownPixelSize = 0;
  active.watchingEye.set(watchingEye(view));
  active.clip.set(clipFromEye);
  active.planes.set(view.planes);
  for (let axis = 0; axis < 3; axis++) {
    active.eye[axis] = eye[axis];
    active.back[axis] = view.back[axis];
    active.fromFaced[axis] = eye[axis] - faced.eye[axis];
    active.facedUp[axis] = faced.up[axis];
    active.facedBack[axis] = faced.back[axis];
  }
  for (let row = 0; row < 2; row++) {
    let offset = clipFromEye[12 + row * 3];
    for (let axis = 0; axis < 3; axis++) {
      active.sideways[row * 4 + axis] = clipFromEye[axis * 4 + row * 3] / view.sideSlope;
      offset -= clipFromEye[axis * 4 + row * 3] * eye[axis];
    }
    active.sideways[row * 4 + 3] = offset / view.sideSlope;
  }
}
