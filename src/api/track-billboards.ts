import type { EntityId, World } from 'bitecs';
import { show } from '../../components/ecs/checks.ts';
import { isMember } from '../../components/ecs/id-set.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import { checkFits, getResource, getState } from '../../components/ecs/world-state.ts';
import { getStores } from '../../components/stores.ts';

/** By id: how many billboards have had it and gone. */
function countRemovals(world: World): Uint32Array {
  const { capacity } = getState(world);
  const stores = getStores(world);
  const removals = new Uint32Array(capacity);
  trackQuery(world, stores.Billboard).onRemove.push((eid) => removals[eid]++);
  return removals;
}

/**
 * Returns a function that lists those of the billboards that are still there. bitecs reuses ids, so a plain list
 * would come to name other entities. There is nothing to free.
 */
export function trackBillboards(world: World, ids: ArrayLike<EntityId>): () => EntityId[] {
  if (typeof ids?.length !== 'number') throw new TypeError(`ids is ${show(ids)}. Give a list of entity ids.`);
  const { capacity } = getState(world);
  const stores = getStores(world);
  const { members } = trackQuery(world, stores.Billboard);
  const tracked = Array.from(ids);
  for (const eid of tracked) {
    checkFits(eid, capacity);
    if (!isMember(members, eid))
      throw new RangeError(`Entity ${eid} is not a billboard. Call addBillboard first.`);
  }
  const removals = getResource(world, countRemovals);
  const removalsBefore = tracked.map((eid) => removals[eid]);
  return () => tracked.filter((eid, index) => removals[eid] === removalsBefore[index]);
}
