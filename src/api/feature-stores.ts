import type { World } from 'bitecs';
import { registerStore } from '../../components/ecs/store.ts';
import { getResource, getState } from '../../components/ecs/world-state.ts';
import { addFeature, type Feature } from '../../systems/billboard/features.ts';

/** Makes a `getXStores`. Its first call for a world makes the store and joins the feature to the tick. */
export function featureStores<Name extends string, Store extends object>(
  name: Name,
  createStore: (capacity: number) => Store,
  createFeature: (world: World, store: Store) => Feature,
): (world: World) => Record<Name, Store> {
  function create(world: World): Record<Name, Store> {
    const store = registerStore(world, createStore(getState(world).capacity));
    addFeature(world, createFeature(world, store));
    return { [name]: store } as Record<Name, Store>;
  }
  return (world) => getResource(world, create);
}
