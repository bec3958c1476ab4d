import {
  type EntityId,
  isNested,
  observe,
  onAdd,
  onRemove,
  type QueryTerm,
  query,
  removeQuery,
  type World,
} from 'bitecs';
import { createIdSet, type IdSet, isMember, setMember } from './id-set.ts';
import { ANY_ENTITY, checkFits, getResource, getState } from './world-state.ts';

type Listener = (eid: EntityId) => unknown;

/**
 * The entities within the capacity that match one query term. Listeners hear of each change at once, in the order
 * they were pushed. `onRemove` listeners find the entity's columns as they were, and should leave them so.
 */
interface TrackedQuery {
  members: IdSet;
  onAdd: Listener[];
  onRemove: Listener[];
}

/** Keeps a set of its own, since bitecs's list is unordered, and reading it would commit the game's pending removals. */
function createTrackedQuery(world: World, term: QueryTerm): TrackedQuery {
  const tracked: TrackedQuery = { members: createIdSet(), onAdd: [], onRemove: [] };
  const { members } = tracked;
  const { capacity, cleanUps, isCurrent, hostComponent } = getState(world);
  const announce = (listeners: Listener[], member: boolean) => (eid: EntityId) => {
    if (eid < capacity) {
      // bitecs can report one removal twice.
      if (isMember(members, eid) === member) return;
      setMember(members, eid, member);
    }
    for (let nth = 0; nth < listeners.length; nth++) listeners[nth](eid);
  };

  // bitecs shares queries by their terms. No game asks for one term twice, so none can remove or replace this query.
  const terms = [term, term];
  const add = announce(tracked.onAdd, true);
  cleanUps.add(observe(world, onAdd(...terms), add));
  cleanUps.add(observe(world, onRemove(...terms), announce(tracked.onRemove, false)));
  for (const eid of query(world, terms, isNested)) add(eid);
  // bitecs goes on feeding a removed query, so one whose term outlives the stores is left for the next set-up to use.
  if (term !== ANY_ENTITY && term !== hostComponent)
    cleanUps.add(() => isCurrent() && removeQuery(world, terms));
  return tracked;
}

const createTrackedQueries = (): Map<QueryTerm, TrackedQuery> => new Map();

export function trackQuery(world: World, term: QueryTerm): TrackedQuery {
  const queries = getResource(world, createTrackedQueries);
  if (!queries.has(term)) queries.set(term, createTrackedQuery(world, term));
  return queries.get(term) as TrackedQuery;
}

/** The entities that have one of the module's components. Adding it to an id past the capacity throws. */
export function trackMembers(world: World, component: object): IdSet {
  const { capacity } = getState(world);
  const { members, onAdd } = trackQuery(world, component);
  onAdd.push((eid) => checkFits(eid, capacity));
  return members;
}
