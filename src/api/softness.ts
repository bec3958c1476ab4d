import type { World } from 'bitecs';
import { checkNumber } from '../../components/ecs/checks.ts';
import { createSoftnessStore } from '../../components/softness.ts';
import { createSoftnessFeature } from '../../systems/softness/softness.ts';
import { featureStores } from './feature-stores.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

export interface SoftnessOptions {
  /** World units of depth over which the quad fades. Defaults to 1. */
  distance?: number;
}

export const getSoftnessStores = /* @__PURE__ */ featureStores(
  'Softness',
  createSoftnessStore,
  createSoftnessFeature,
);

/** Fades a billboard where it nears the geometry in RenderSystem's `sceneDepth`. */
export function addSoftness(world: World, entities: Entities, options: SoftnessOptions = {}): void {
  const ids = checkAddCall('addSoftness', world, entities, options, ['distance']);
  checkNumber('distance', options.distance, 0);
  writeComponent(world, ids, getSoftnessStores(world).Softness, options);
}
