import {
  $internal,
  type EntityId,
  type InternalWorld,
  type QueryTerm,
  registerQuery,
  removeQuery,
  type World,
} from 'bitecs';
import { createIdSet, type IdSet, isMember, setMember } from './id-set.ts';
import { checkFits, getResource, getState } from './world-state.ts';

type Listener = (eid: EntityId) => unknown;

/** The entities within the capacity that match one query term. Listeners hear of each change at once, in the order they were pushed. */
interface TrackedQuery {
  members: IdSet;
  onAdd: Listener[];
  onRemove: Listener[];
}

const ignore = (): void => {};

/**
 * A bitecs query that keeps its members in a bit set. Observing an ordinary one costs 10 bytes per entity, and
 * several cache misses and allocations per change.
 */
function createTrackedQuery(world: World, term: QueryTerm): TrackedQuery {
  const tracked: TrackedQuery = { members: createIdSet(), onAdd: [], onRemove: [] };
  const { members } = tracked;
  const { capacity, cleanUps } = getState(world);
  // bitecs shares queries by their terms. No game asks for one term twice, so this query is ours alone.
  const terms = [term, term];
  const query = registerQuery(world, terms);
  const announce = (listeners: Listener[], member: boolean) => (eid: EntityId) => {
    if (eid > 0 && eid < capacity) setMember(members, eid, member);
    for (let nth = 0; nth < listeners.length; nth++) listeners[nth](eid);
  };
  query.has = (eid) => isMember(members, eid);
  query.add = query.toRemove.add = ignore;
  query.toRemove.has = () => false;
  query.addObservable.notify = announce(tracked.onAdd, true);
  query.removeObservable.notify = announce(tracked.onRemove, false);

  for (const eid of query.dense) query.addObservable.notify(eid);
  query.reset();

  cleanUps.add(() => {
    removeQuery(world, terms);
    // bitecs would go on telling the removed query about every new entity, and about its components.
    const { notQueries, componentMap } = (world as InternalWorld)[$internal];
    notQueries.delete(query);
    for (const { queries } of componentMap.values()) queries.delete(query);
  });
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
