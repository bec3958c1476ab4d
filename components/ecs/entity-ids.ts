import { type EntityId, entityExists, getAllEntities, type World } from 'bitecs';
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
  onMoreRows: ((from: number, to: number) => void)[];
  onReuse: ((eid: EntityId) => void)[];
}

const ROWS_PER_STEP = 1024;

function createEntityIds(world: World): EntityIds {
  const { capacity } = getState(world);
  const generations = new Uint32Array(capacity);
  const ids: EntityIds = { highest: 0, rows: 0, generations, onMoreRows: [], onReuse: [] };

  function welcome(eid: EntityId): void {
    if (eid <= ids.highest && eid < ids.rows) {
      generations[eid]++;
      for (const listener of ids.onReuse) listener(eid);
    }
    ids.highest = Math.max(ids.highest, eid);
    if (eid < ids.rows || eid >= capacity) return;
    const from = ids.rows;
    ids.rows = Math.min(eid + ROWS_PER_STEP, capacity);
    for (const listener of ids.onMoreRows) listener(from, ids.rows);
  }

  for (const eid of [0, ...getAllEntities(world)]) welcome(eid);
  trackQuery(world, ANY_ENTITY).onAdd.push(welcome);
  return ids;
}

export const getEntityIds = (world: World): EntityIds => getResource(world, createEntityIds);

/**
 * Visits the entities that are still there when their turn comes. A visit can set off the game's observers, which may
 * remove a later one, and give its id to a stranger.
 */
export function forEachSurvivor(
  world: World,
  ids: ArrayLike<EntityId>,
  visit: (eid: EntityId, index: number) => void,
): void {
  const { generations } = getEntityIds(world);
  const before: number[] = [];
  for (let index = 0; index < ids.length; index++) before.push(generations[ids[index]]);
  for (let index = 0; index < ids.length; index++) {
    const eid = ids[index];
    if (generations[eid] === before[index] && entityExists(world, eid)) visit(eid, index);
  }
}
