import type { World } from 'bitecs';
import { checkNumber, checkNumbers } from '../../components/ecs/checks.ts';
import { createStretchStore } from '../../components/stretch.ts';
import { createStretchFeature } from '../../systems/stretch/stretch.ts';
import { featureStores } from './feature-stores.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

export interface StretchOptions {
  /** World units a second. It moves nothing. */
  velocity?: ArrayLike<number>;
  /** The quad grows by the way that it travels in this time. Defaults to 0.1; 0 only turns it. */
  seconds?: number;
}

export const getStretchStores = /* @__PURE__ */ featureStores(
  'Stretch',
  createStretchStore,
  createStretchFeature,
);

/** Turns a billboard in its plane so that its top leads along a velocity, and lengthens it that way. */
export function addStretch(world: World, entities: Entities, options: StretchOptions = {}): void {
  const ids = checkAddCall('addStretch', world, entities, options, ['velocity', 'seconds']);
  const { velocity, seconds } = options;
  checkNumbers('velocity', velocity, 3);
  checkNumber('seconds', seconds, 0);
  writeComponent(world, ids, getStretchStores(world).Stretch, {
    velocityX: velocity?.[0],
    velocityY: velocity?.[1],
    velocityZ: velocity?.[2],
    seconds,
  });
}
