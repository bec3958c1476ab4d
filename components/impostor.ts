import type { World } from 'bitecs';
import { registerStore } from './ecs/store.ts';
import { getResource, getState } from './ecs/world-state.ts';

export interface ImpostorStore {
  /** An id from `addSpecies`. */
  species: Uint32Array;
}

const createImpostorStore = (world: World): ImpostorStore =>
  registerStore(world, { species: new Uint32Array(getState(world).capacity) });

export const getImpostorStore = (world: World): ImpostorStore => getResource(world, createImpostorStore);
