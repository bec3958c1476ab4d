import type { World } from 'bitecs';
import { getResource } from '../ecs/world-state.ts';

/** Colours multiply the surface's, as a tint does. */
export interface Sunlight {
  /** Toward the sun, in world space. */
  direction: ArrayLike<number>;
  color: ArrayLike<number>;
  ambient: ArrayLike<number>;
}

const createSunlight = (): Sunlight => ({
  direction: [0.48, 0.8, 0.36],
  color: [0.65, 0.62, 0.55],
  ambient: [0.5, 0.52, 0.56],
});

export const getSunlight = (world: World): Sunlight => getResource(world, createSunlight);
