import type { World } from 'bitecs';
import { getResource } from '../ecs/world-state.ts';

export interface Wind {
  /** Where it blows to, in world space. */
  direction: ArrayLike<number>;
  /** How far the top leans in the strongest gust, as a share of the height, for a sway of 1. */
  strength: number;
  /** Seconds. The gusts stand still while this does. */
  time: number;
}

export const createWind = (): Wind => ({ direction: [1, 0, 0], strength: 0, time: 0 });

export const getWind = (world: World): Wind => getResource(world, createWind);
