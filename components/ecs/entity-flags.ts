import type { EntityId, World } from 'bitecs';
import { listMembers } from './id-set.ts';
import { trackQuery } from './tracked-query.ts';
import { checkFits, getResource, getState } from './world-state.ts';

/** The bits of an entity's flags. */
export const BILLBOARD = 1;
export const POSITION = 2;
/** Both of the above. */
export const DRAWN = 3;
export const STATIC = 4;
/** It is in `EntityFlags.changed`. */
export const CHANGED = 8;
/** It was DRAWN in the last tick and has been ever since, so its id has not passed to another entity. */
export const SAME_AS_TICKED = 16;
/** The bits from here up are handed out to features. */
export const FIRST_FEATURE = 32;

/** Which components each entity has, and whose have changed, so that a tick never walks a bitecs query. */
export interface EntityFlags {
  flags: Uint32Array;
  /** Each id once, until BillboardSystem takes them. */
  changed: EntityId[];
}

function createEntityFlags(world: World): EntityFlags {
  return { flags: new Uint32Array(getState(world).capacity), changed: [] };
}

export const getEntityFlags = (world: World): EntityFlags => getResource(world, createEntityFlags);

export function markChanged({ flags, changed }: EntityFlags, eid: EntityId): void {
  if (flags[eid] & CHANGED) return;
  flags[eid] |= CHANGED;
  changed.push(eid);
}

/** `touch` without its checks, for systems that write to billboards. */
export function touchIfStatic(entityFlags: EntityFlags, eid: EntityId): void {
  if (entityFlags.flags[eid] & STATIC) markChanged(entityFlags, eid);
}

/** Keeps the `flag` bit set on exactly the entities that have `component`. */
export function trackFlag(world: World, component: object, flag: number): void {
  const entityFlags = getEntityFlags(world);
  const { flags } = entityFlags;
  const { members, onAdd, onRemove } = trackQuery(world, component);
  function add(eid: EntityId): void {
    // The host's position component may also be on entities that we never draw.
    if (flag === POSITION && eid >= flags.length) return;
    checkFits(eid, flags.length);
    flags[eid] |= flag;
    markChanged(entityFlags, eid);
  }
  for (const eid of listMembers(members)) add(eid);
  onAdd.push(add);
  onRemove.push((eid) => {
    if (!(flags[eid] & flag)) return;
    flags[eid] &= ~(flag & DRAWN ? flag | SAME_AS_TICKED : flag);
    markChanged(entityFlags, eid);
  });
}
