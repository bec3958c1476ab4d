import type { EntityId, World } from 'bitecs';
import {
  CHANGED,
  DRAWN,
  getEntityFlags,
  markChanged,
  SAME_AS_TICKED,
  STATIC,
} from '../../components/ecs/entity-flags.ts';
import { createIdSet, type IdSet, listMembers, setMember } from '../../components/ecs/id-set.ts';
import { getResource } from '../../components/ecs/world-state.ts';
import { getFrameTable } from '../../components/resources/frames.ts';
import { growLobby } from '../statics/clusters.ts';
import { createStatics, removeStatic, type Statics, settleStatics } from '../statics/statics.ts';
import { createAdmitStatics } from './admit-statics.ts';
import { CHUNK, HIDDEN, SHOWN, SKIPPED } from './chunk.ts';
import { createFrameUsers, findUsers, setUsedFrame } from './frame-users.ts';
import { getTickContext } from './tick-context.ts';

/** Every billboard of a world is in exactly one of the first four. */
export interface BillboardSets {
  /** Moving, without any feature that adjusts their quads. */
  plain: IdSet;
  adjusted: IdSet;
  statics: Statics;
  /** Static, and hidden from every view by a feature. */
  hidden: IdSet;
  /** Takes in what was added, removed or touched since the last tick. */
  update(): void;
}

function createBillboardSets(world: World): BillboardSets {
  const context = getTickContext(world);
  const { chunk, features, flags } = context;
  const { frame } = context.stores.Billboard;
  const entityFlags = getEntityFlags(world);
  const { changed } = entityFlags;
  const frames = getFrameTable(world);
  const [plain, adjusted, hidden] = [createIdSet(), createIdSet(), createIdSet()];
  /** Static, but treated as moving for a bad number or an image that may yet be loaded. */
  const invalid = createIdSet();
  const statics = createStatics(flags.length);
  const admitStatics = createAdmitStatics(context, statics);
  const frameUsers = createFrameUsers(flags.length);
  let framesSeen = 0;

  function setMoving(eid: EntityId, moving: boolean): void {
    const isAdjusted = (flags[eid] & features.adjusting) !== 0;
    setMember(plain, eid, moving && !isAdjusted);
    setMember(adjusted, eid, moving && isAdjusted);
  }

  function noteStatic(eid: EntityId, fate: number): void {
    setMoving(eid, fate >= SKIPPED);
    setMember(invalid, eid, fate >= SKIPPED);
    setMember(hidden, eid, fate === HIDDEN);
    setUsedFrame(frameUsers, eid, fate === SHOWN ? frame[eid] : 0);
  }

  function noteOther(eid: EntityId): void {
    setMoving(eid, (flags[eid] & DRAWN) === DRAWN);
    setMember(invalid, eid, false);
    setMember(hidden, eid, false);
    if (statics.count === 0) return;
    setUsedFrame(frameUsers, eid, 0);
    removeStatic(statics, eid);
  }

  const isStatic = (eid: EntityId): boolean => (flags[eid] & (DRAWN | STATIC)) === (DRAWN | STATIC);

  function takeChanges(): number {
    growLobby(
      statics.clusters,
      changed.reduce((count, eid) => count + +isStatic(eid), 0),
    );
    for (const eid of changed) {
      flags[eid] &= ~CHANGED;
      if ((flags[eid] & DRAWN) === DRAWN) flags[eid] |= SAME_AS_TICKED;
      if (isStatic(eid)) chunk.ids[chunk.count++] = eid;
      else noteOther(eid);
      if (chunk.count === CHUNK) admitStatics(noteStatic);
    }
    if (chunk.count > 0) admitStatics(noteStatic);
    const { length } = changed;
    changed.length = 0;
    return length;
  }

  /** Users needn't touch a Static billboard when its image comes, goes or moves. */
  function update(): void {
    statics.clusters.members.version++;
    if (framesSeen !== frames.additions)
      for (const eid of listMembers(invalid)) markChanged(entityFlags, eid);
    framesSeen = frames.additions;
    // First, since those that have left a frame need no search.
    const changes = changed.length > 0 ? takeChanges() : 0;
    settleStatics(statics, changes);
    if (frames.moved.size === 0) return;
    for (const eid of findUsers(frameUsers, frames.moved)) markChanged(entityFlags, eid);
    frames.moved.clear();
    if (changed.length > 0) settleStatics(statics, takeChanges());
  }

  return { plain, adjusted, statics, hidden, update };
}

export const getBillboardSets = (world: World): BillboardSets => getResource(world, createBillboardSets);
