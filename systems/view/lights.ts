/** The point lights that a view can hold. */
export const MOST_LIGHTS = 32;

/** A point light as one camera has it. */
export interface ViewLight {
  /** The position, relative to the eye, and then the range. */
  ball: number[];
  /** Times the intensity. */
  color: number[];
}
