import { type EntityId, entityExists, getAllEntities, type World } from 'bitecs';
import { createIdSet, type IdSet, isMember, setMember } from './id-set.ts';
import { trackQuery } from './tracked-query.ts';
import { ANY_ENTITY, getResource, getState } from './world-state.ts';

/** What bitecs has done with the ids. The listeners run inside `addEntity`, before the game can write to the id. */
interface EntityIds {
  /** The highest that has been handed out, even past the capacity. */
  highest: EntityId;
  /** No id that fits the capacity has reached this. It rises in steps. */
  rows: number;
  /** By id: how often it has been reused. */
  generations: Uint32Array;
  /** An id joins as its removal begins, while bitecs still says that it exists. */
  removed: IdSet;
  onMoreRows: ((from: number, to: number) => void)[];
  onReuse: ((eid: EntityId) => void)[];
}

const ROWS_PER_STEP = 1024;

function createEntityIds(world: World): EntityIds {
  const { capacity } = getState(world);
  const generations = new Uint32Array(capacity);
  const removed = createIdSet();
  const ids: EntityIds = { highest: 0, rows: 0, generations, removed, onMoreRows: [], onReuse: [] };

  function welcome(eid: EntityId): void {
    if (eid <= ids.highest && eid < ids.rows) {
      generations[eid]++;
      setMember(removed, eid, false);
      for (const listener of ids.onReuse) listener(eid);
    }
    ids.highest = Math.max(ids.highest, eid);
    if (eid < ids.rows || eid >= capacity) return;
    const from = ids.rows;
    ids.rows = Math.min(eid + ROWS_PER_STEP, capacity);
    for (const listener of ids.onMoreRows) listener(from, ids.rows);
  }

  for (const eid of [0, ...getAllEntities(world)]) welcome(eid);
  const { onAdd, onRemove } = trackQuery(world, ANY_ENTITY);
  onAdd.push(welcome);
  onRemove.push((eid) => eid < capacity && setMember(removed, eid, true));
  return ids;
}

export const getEntityIds = (world: World): EntityIds => getResource(world, createEntityIds);

/** A component that an observer adds to an entity on its way out would stay in bitecs's queries for good. */
export const isRemoved = (world: World, eid: EntityId): boolean => isMember(getEntityIds(world).removed, eid);

/**
 * Visits the entities that are still there when their turn comes. A visit can set off the game's observers, which may
 * remove a later one, and give its id to a stranger.
 */
export function forEachSurvivor(
  world: World,
  ids: ArrayLike<EntityId>,
  visit: (eid: EntityId) => void,
): void {
  const { generations, removed } = getEntityIds(world);
  const before: number[] = [];
  for (let index = 0; index < ids.length; index++) before.push(generations[ids[index]]);
  for (let index = 0; index < ids.length; index++) {
    const eid = ids[index];
    if (generations[eid] === before[index] && !isMember(removed, eid) && entityExists(world, eid)) visit(eid);
  }
}
