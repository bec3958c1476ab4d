import type { View } from '../view/view.ts';

/**
 * A copy of the view that is being worked on. The per-billboard loops close over these arrays, the stores and
 * the chunk, none of which is ever replaced. That lets the JavaScript compiler read them at fixed addresses.
 */
export interface ActiveView {
  view: View | undefined;
  eye: Float64Array;
  back: Float64Array;
  clip: Float64Array;
  planes: Float64Array;
  /** Rows x and w of `clip`, for world positions, scaled so that |x| − w is at most the distance outside the view. */
  sideways: Float64Array;
  /** From the faced eye to the view's own. */
  fromFaced: Float64Array;
  facedUp: Float64Array;
  facedBack: Float64Array;
}

/** Without a buffer of its own, a short array would live on the heap and move. */
export const fixedNumbers = (length: number): Float64Array => new Float64Array(new ArrayBuffer(length * 8));

export function createActiveView(): ActiveView {
  const [eye, back, clip, planes, sideways, fromFaced, facedUp, facedBack] = [3, 3, 16, 24, 8, 3, 3, 3].map(
    fixedNumbers,
  );
  return { view: undefined, eye, back, clip, planes, sideways, fromFaced, facedUp, facedBack };
}

export function activateView(activeView: ActiveView, view: View): void {
  if (activeView.view === view) return;
  const { eye, faced, clipFromEye } = view;
  activeView.view = view;
  activeView.clip.set(clipFromEye);
  activeView.planes.set(view.planes);
  for (let axis = 0; axis < 3; axis++) {
    activeView.eye[axis] = eye[axis];
    activeView.back[axis] = view.back[axis];
    activeView.fromFaced[axis] = eye[axis] - faced.eye[axis];
    activeView.facedUp[axis] = faced.up[axis];
    activeView.facedBack[axis] = faced.back[axis];
  }
  for (let row = 0; row < 2; row++) {
    let offset = clipFromEye[12 + row * 3];
    for (let axis = 0; axis < 3; axis++) {
      activeView.sideways[row * 4 + axis] = clipFromEye[axis * 4 + row * 3] / view.sideSlope;
      offset -= clipFromEye[axis * 4 + row * 3] * eye[axis];
    }
    activeView.sideways[row * 4 + 3] = offset / view.sideSlope;
  }
}
