import type { EntityId, World } from 'bitecs';
import { listMembers } from './id-set.ts';
import { getMembership } from './membership.ts';
import { checkEntity, checkFits, getResource, getState } from './world-state.ts';

/** The bits of an entity's traits. */
export const BILLBOARD = 1;
export const POSITION = 2;
/** Both of the above. */
export const DRAWN = 3;
export const STATIC = 4;
/** It is in `Roster.changed`. */
export const CHANGED = 8;
/** It was DRAWN in the last tick and has been ever since, so its id has not passed to another entity. */
export const SAME_AS_TICKED = 16;
/** The bits from here up are handed out to features. */
export const FIRST_FEATURE = 32;

/** Which components each entity has, and whose have changed, so that a tick never walks a bitecs query. */
export interface Roster {
  traits: Uint16Array;
  /** Each id once, until BillboardSystem takes them. */
  changed: EntityId[];
}

function createRoster(world: World): Roster {
  return { traits: new Uint16Array(getState(world).capacity), changed: [] };
}

export const getRoster = (world: World): Roster => getResource(world, createRoster);

export function markChanged({ traits, changed }: Roster, eid: EntityId): void {
  if (traits[eid] & CHANGED) return;
  traits[eid] |= CHANGED;
  changed.push(eid);
}

/** `touch` without its checks, for systems that write to billboards. */
export function touchIfStatic(roster: Roster, eid: EntityId): void {
  if (roster.traits[eid] & STATIC) markChanged(roster, eid);
}

/** Says that a Static entity's fields have changed. It does nothing to any other entity. */
export function touch(world: World, eid: EntityId): void {
  checkEntity(world, eid);
  touchIfStatic(getRoster(world), eid);
}

/** Keeps the `trait` bit set on exactly the entities that have `component`. */
export function trackTrait(world: World, component: object, trait: number): void {
  const roster = getRoster(world);
  const { traits } = roster;
  const { members, onAdd, onRemove } = getMembership(world, component);
  function add(eid: EntityId): void {
    // The host's position component may also be on entities that we never draw.
    if (trait === POSITION && eid >= traits.length) return;
    checkFits(eid, traits.length);
    traits[eid] |= trait;
    markChanged(roster, eid);
  }
  for (const eid of listMembers(members)) add(eid);
  onAdd.push(add);
  onRemove.push((eid) => {
    if (!(traits[eid] & trait)) return;
    traits[eid] &= ~(trait & DRAWN ? trait | SAME_AS_TICKED : trait);
    markChanged(roster, eid);
  });
}
