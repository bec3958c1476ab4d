import { addComponent, type EntityId, hasComponent, type World } from 'bitecs';
import { createIdSet, type IdSet, isMember, setMember } from './id-set.ts';
import { trackQuery } from './tracked-query.ts';
import { getResource, getState } from './world-state.ts';

function createMadeHere(world: World): IdSet {
  const madeHere = createIdSet();
  trackQuery(world, getState(world).positionComponent).onRemove.push((eid) =>
    setMember(madeHere, eid, false),
  );
  return madeHere;
}

/** The entities that got their position from one of the module's calls, and so not from a deserializer. */
export const getMadeHere = (world: World): IdSet => getResource(world, createMadeHere);

/**
 * Whether an id that a deserializer wrote into a column can't be the entity that it meant. bitecs leaves the id of
 * an entity that wasn't saved as it was, and in this world that is nobody's or a stranger's.
 */
export const isUntranslated = (world: World, eid: EntityId): boolean =>
  !hasComponent(world, eid, getState(world).positionComponent) || isMember(getMadeHere(world), eid);

/** For the module's calls. A deserializer adds the component itself. */
export function addPosition(world: World, eid: EntityId): void {
  if (addComponent(world, eid, getState(world).positionComponent)) setMember(getMadeHere(world), eid, true);
}
