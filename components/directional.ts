/** The entity's front is its Transform's +z. */
export interface DirectionalStore {
  /** Radians about the entity's +y, on top of its Transform's rotation. */
  heading: Float32Array;
}

export const createDirectionalStore = (capacity: number): DirectionalStore => ({
  heading: new Float32Array(capacity),
});
