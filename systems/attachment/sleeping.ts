import type { EntityId, World } from 'bitecs';
import type { AttachmentStore } from '../../components/attachment.ts';
import { getEntityFlags, STATIC, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { createIdSet, type IdSet, isMember, setMember } from '../../components/ecs/id-set.ts';
import { trackMembers, trackQuery } from '../../components/ecs/tracked-query.ts';
import { getState } from '../../components/ecs/world-state.ts';
import { getStores } from '../../components/stores.ts';
import type { Families } from './families.ts';

/** A Static child of a Static parent costs nothing until one of them, or an ancestor, changes. */
interface Rest {
  /** The children that a tick must place. The children of one that is awake are awake too. */
  awake: IdSet;
  wakeDisturbed: () => void;
  /** For a Static child that is in its place. */
  letRest: (child: EntityId, parent: EntityId) => void;
}

export function trackRest(world: World, Attachment: AttachmentStore, families: Families): Rest {
  const { positionComponent } = getState(world);
  const stores = getStores(world);
  const members = trackMembers(world, Attachment);
  const cameras = trackQuery(world, stores.Camera).members;
  const entityFlags = getEntityFlags(world);
  const { flags, changed } = entityFlags;
  const awake = createIdSet();
  const disturbed: EntityId[] = [];

  function wakeFrom(first: EntityId): void {
    if (awake.count === members.count) return;
    disturbed.push(first);
    while (disturbed.length > 0) {
      const eid = disturbed.pop() as EntityId;
      setMember(awake, eid, isMember(members, eid));
      for (const child of families.childrenOf(eid) ?? []) if (!isMember(awake, child)) disturbed.push(child);
    }
  }

  const { onAdd, onRemove } = trackQuery(world, Attachment);
  onAdd.push((child) => {
    setMember(awake, child, true);
    touchIfStatic(entityFlags, child);
  });
  onRemove.push((child) => setMember(awake, child, false));
  trackQuery(world, stores.Camera).onAdd.push(wakeFrom);
  // First, while the parent still has its children.
  trackQuery(world, positionComponent).onRemove.unshift(wakeFrom);

  return {
    awake,
    wakeDisturbed: () => changed.forEach(wakeFrom),
    letRest(child, parent) {
      // The host's view matrix moves a camera with no touch.
      if (flags[parent] & STATIC && !isMember(awake, parent) && !isMember(cameras, parent))
        setMember(awake, child, false);
    },
  };
}
