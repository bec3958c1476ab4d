import { type EntityId, type World } from 'bitecs';
import { type AttachmentStore, createAttachmentStore } from '../../components/attachment.ts';
import { getEntityFlags, POSITION, STATIC, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { createIdSet, isMember, listMembers, setMember } from '../../components/ecs/id-set.ts';
import { removeEntities } from '../../components/ecs/remove-entities.ts';
import { registerStore } from '../../components/ecs/store.ts';
import { trackMembers, trackQuery } from '../../components/ecs/tracked-query.ts';
import { getResource, getState } from '../../components/ecs/world-state.ts';
import { getStores } from '../../components/stores.ts';
import { addFeature } from '../billboard/features.ts';
import { cycleError, type Families, trackFamilies } from './families.ts';
import { createFollower } from './follow.ts';
import { createInheritance, type Inheritance } from './inheritance.ts';
import { watchLoadedParents } from './loaded-parents.ts';

export interface AttachmentStores {
  Attachment: AttachmentStore;
}

interface Attachments {
  stores: AttachmentStores;
  families: Families;
  onInherit: Inheritance['onInherit'];
}

export const getAttachments = (world: World): Attachments => getResource(world, createAttachments);

/** Puts every child in its place at the start of each tick, parents first. */
function createAttachments(world: World): Attachments {
  const { capacity } = getState(world);
  const Attachment = registerStore(world, createAttachmentStore(capacity));
  const { parent, removeWithParent, fadeWithParent } = Attachment;
  const members = trackMembers(world, Attachment);
  const cameras = trackQuery(world, getStores(world).Camera);
  const entityFlags = getEntityFlags(world);
  const { flags } = entityFlags;
  const families = trackFamilies(world, Attachment);
  const { orphans } = families;
  const checkLoadedParents = watchLoadedParents(world, Attachment, families);
  const { readCameras, follow } = createFollower(world, Attachment);
  const { inherit, onInherit, adjust } = createInheritance(world);
  /** The others are sleeping: Static, with ancestors that are all Static and untouched. They cost nothing. */
  const awake = createIdSet();
  /** Those that this tick has yet to place. */
  const waiting = createIdSet();
  const stack: EntityId[] = [];

  /** Wakes an entity and its descendants. The children of one that is awake are awake already. */
  function wake(first: EntityId): void {
    if (awake.count === members.count) return;
    stack.push(first);
    while (stack.length > 0) {
      const eid = stack.pop() as EntityId;
      setMember(awake, eid, isMember(members, eid));
      for (const child of families.childrenOf(eid)) if (!isMember(awake, child)) stack.push(child);
    }
  }

  /** The host's view matrix moves a camera with no touch. */
  const holdsStill = (eid: EntityId): boolean =>
    (flags[eid] & STATIC) !== 0 && !isMember(awake, eid) && !isMember(cameras.members, eid);

  function removeOrphans(): void {
    // Each removal may add its own children to the list.
    while (orphans.length > 0) {
      const child = orphans.pop() as EntityId;
      if (!isMember(members, child) || parent[child] !== 0) continue;
      if (removeWithParent[child]) removeEntities(world, [child]);
      else wake(child);
    }
  }

  function takeInWrites(ids: Int32Array): void {
    for (let index = 0; index < ids.length; index++) {
      const child = ids[index];
      families.relist(child);
      if (parent[child] === 0 && removeWithParent[child]) orphans.push(child);
    }
  }

  function place(child: EntityId): void {
    const leader = parent[child];
    const isLed = leader < capacity && (flags[leader] & POSITION) !== 0;
    inherit(child, isLed && fadeWithParent[child] ? leader : 0);
    if (flags[child] & STATIC && isLed && holdsStill(leader)) setMember(awake, child, false);
    // Nothing would reset the pose of an entity that has no position, and its id's next owner would inherit it.
    if (flags[child] & POSITION && leader !== 0) follow(child, isLed ? leader : 0);
  }

  function placeWithAncestors(child: EntityId): void {
    let link = child;
    for (; isMember(waiting, link); link = parent[link]) {
      setMember(waiting, link, false);
      stack.push(link);
    }
    if (stack.includes(link)) {
      const line = [...stack.splice(0), link];
      throw cycleError(line.slice(line.indexOf(link)));
    }
    while (stack.length > 0) place(stack.pop() as EntityId);
  }

  const { onAdd, onRemove } = trackQuery(world, Attachment);
  onAdd.push((child) => {
    setMember(awake, child, true);
    touchIfStatic(entityFlags, child);
  });
  onRemove.push((child) => {
    setMember(awake, child, false);
    setMember(waiting, child, false);
    inherit(child, 0);
  });
  cameras.onAdd.push(wake);

  function beforeTick(): void {
    checkLoadedParents();
    entityFlags.changed.forEach(wake);
    takeInWrites(listMembers(awake));
    if (orphans.length > 0) {
      removeOrphans();
      // The game's observers of the removals may have touched others.
      entityFlags.changed.forEach(wake);
    }
    readCameras();
    const ids = listMembers(awake);
    for (let index = 0; index < ids.length; index++) setMember(waiting, ids[index], true);
    for (let index = 0; index < ids.length; index++) placeWithAncestors(ids[index]);
  }
  addFeature(world, { name: 'attachment', component: Attachment, beforeTick, adjust });
  return { stores: { Attachment }, families, onInherit };
}
