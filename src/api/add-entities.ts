import { addEntity, removeEntity, type World } from 'bitecs';
import { checkFits, getState } from '../../components/ecs/world-state.ts';

/** Makes `count` entities that all fit the world's capacity, or throws and makes none. */
export function addEntities(world: World, count: number): Uint32Array {
  const { capacity } = getState(world);
  const ids = new Uint32Array(count);
  for (let index = 0; index < count; index++) {
    ids[index] = addEntity(world);
    if (ids[index] < capacity) continue;
    // Last first, so that bitecs hands them out again in the same order, and not the one that doesn't fit.
    for (let made = index; made >= 0; made--) removeEntity(world, ids[made]);
    checkFits(ids[index], capacity);
  }
  return ids;
}
