import { addEntity, type EntityId, removeEntity, type World } from 'bitecs';
import { getEntityIds } from '../../components/ecs/entity-ids.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import { ANY_ENTITY, checkCurrent, checkFits, getState } from '../../components/ecs/world-state.ts';

/** Makes `count` entities that all fit the world's capacity, or throws and makes none. */
export function addEntities(world: World, count: number): Uint32Array {
  checkCurrent(world);
  const { capacity } = getState(world);
  if (trackQuery(world, ANY_ENTITY).members.count + count >= capacity) checkFits(capacity, capacity);
  const { highest } = getEntityIds(world);
  const ids = new Uint32Array(count);
  // Ids past the capacity that the game has freed. They are held to the end, or bitecs would offer them again.
  const misfits: EntityId[] = [];
  let made = 0;
  // bitecs makes up a new id only when no freed one is left.
  while (made < count && (misfits.at(-1) ?? 0) <= highest) {
    const eid = addEntity(world);
    if (eid < capacity) ids[made++] = eid;
    else misfits.push(eid);
  }
  for (const eid of misfits) removeEntity(world, eid);
  if (made < count) {
    for (const eid of ids.subarray(0, made).reverse()) removeEntity(world, eid);
    checkFits(misfits.at(-1) as EntityId, capacity);
  }
  return ids;
}
