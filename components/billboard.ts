import { filledColumn } from './store.ts';

/** How a quad turns. The numbers are stored in saved worlds and never change. */
export const Facing = {
  /** Doesn't turn: it follows the Transform's rotation. */
  None: 0,
  /** Faces the eye, and rolls with the camera. */
  Point: 1,
  /** Faces the eye, and stays as upright along its `axis` as it can. */
  PointUpright: 2,
  /** Lies parallel to the screen. */
  View: 3,
  /** Turns toward the eye about one world axis. */
  AxisX: 4,
  AxisY: 5,
  AxisZ: 6,
  /** Turns toward the eye about its own `axis`. */
  Axis: 7,
  /** Turns about its own `axis` to lie as parallel to the screen as it can. */
  ViewAxis: 8,
} as const;

export type Facing = (typeof Facing)[keyof typeof Facing];

export const usesAxis = (facing: number): boolean =>
  facing === Facing.PointUpright || facing === Facing.Axis || facing === Facing.ViewAxis;

export interface BillboardStore {
  /** World units, before scale. */
  width: Float32Array;
  height: Float32Array;
  /** Where the position lies on the quad: (0, 0) is the bottom left and (1, 1) the top right. */
  pivotX: Float32Array;
  pivotY: Float32Array;
  /** Radians, counter-clockwise on screen. */
  roll: Float32Array;
  /** World space, any length but 0. */
  axisX: Float32Array;
  axisY: Float32Array;
  axisZ: Float32Array;
  /** Multiplies the image. */
  red: Float32Array;
  green: Float32Array;
  blue: Float32Array;
  /** Fades every blend mode to no effect. */
  opacity: Float32Array;
  /** An id from `addImage`; 0 is plain white. */
  frame: Uint32Array;
  /** A camera sees the billboard if their masks share a bit. */
  layers: Uint32Array;
  facing: Uint8Array;
}

export function createBillboardStore(capacity: number): BillboardStore {
  return {
    width: filledColumn(capacity, 1),
    height: filledColumn(capacity, 1),
    pivotX: filledColumn(capacity, 0.5),
    pivotY: filledColumn(capacity, 0.5),
    roll: new Float32Array(capacity),
    axisX: new Float32Array(capacity),
    axisY: filledColumn(capacity, 1),
    axisZ: new Float32Array(capacity),
    red: filledColumn(capacity, 1),
    green: filledColumn(capacity, 1),
    blue: filledColumn(capacity, 1),
    opacity: filledColumn(capacity, 1),
    frame: new Uint32Array(capacity),
    layers: new Uint32Array(capacity).fill(1),
    facing: new Uint8Array(capacity).fill(Facing.Point),
  };
}
