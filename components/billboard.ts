import type { MakeColumn } from './ecs/columns.ts';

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

export function createBillboardStore(column: MakeColumn): BillboardStore {
  return {
    width: column(Float32Array, 1),
    height: column(Float32Array, 1),
    pivotX: column(Float32Array, 0.5),
    pivotY: column(Float32Array, 0.5),
    roll: column(Float32Array),
    axisX: column(Float32Array),
    axisY: column(Float32Array, 1),
    axisZ: column(Float32Array),
    red: column(Float32Array, 1),
    green: column(Float32Array, 1),
    blue: column(Float32Array, 1),
    opacity: column(Float32Array, 1),
    frame: column(Uint32Array),
    layers: column(Uint32Array, 1),
    facing: column(Uint8Array, Facing.Point),
  };
}
