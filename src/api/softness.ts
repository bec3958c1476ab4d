import type { World } from 'bitecs';
import { checkNumber } from '../../components/ecs/checks.ts';
import { registerStore } from '../../components/ecs/store.ts';
import { getResource, getState } from '../../components/ecs/world-state.ts';
import { createSoftnessStore, type SoftnessStore } from '../../components/softness.ts';
import { addFeature } from '../../systems/billboard/features.ts';
import { createSoftnessFeature } from '../../systems/softness/softness.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

export interface SoftnessOptions {
  /** World units of depth over which the quad fades. Defaults to 1. */
  distance?: number;
}

interface SoftnessStores {
  Softness: SoftnessStore;
}

function createSoftnessStores(world: World): SoftnessStores {
  const Softness = registerStore(world, createSoftnessStore(getState(world).capacity));
  addFeature(world, createSoftnessFeature(world, Softness));
  return { Softness };
}

export const getSoftnessStores = (world: World): SoftnessStores => getResource(world, createSoftnessStores);

/** Fades a billboard where it nears the geometry in RenderSystem's `sceneDepth`. */
export function addSoftness(world: World, entities: Entities, options: SoftnessOptions = {}): void {
  const ids = checkAddCall('addSoftness', world, entities, options, ['distance']);
  checkNumber('distance', options.distance, 0);
  writeComponent(world, ids, getSoftnessStores(world).Softness, options);
}
