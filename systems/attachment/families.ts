import type { EntityId, World } from 'bitecs';
import type { AttachmentStore } from '../../components/attachment.ts';
import { isMember } from '../../components/ecs/id-set.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import { getState } from '../../components/ecs/world-state.ts';

/** Who is attached to whom, so that a parent's removal cuts its children loose before its id can be reused. */
export interface Families {
  /** By child: the parent that it is listed under. Direct writes make the store differ until `relist`. */
  listed: Uint32Array;
  relist(child: EntityId): void;
  childrenOf(eid: EntityId): Set<EntityId> | undefined;
  /** Children whose parent may have been written after the component was added, as a deserializer does. */
  newcomers: EntityId[];
  /** Children cut loose since the last tick. */
  orphans: EntityId[];
}

export function trackFamilies(world: World, Attachment: AttachmentStore): Families {
  const { capacity, positionComponent } = getState(world);
  const { parent } = Attachment;
  const { members, onAdd, onRemove } = trackQuery(world, Attachment);
  const listed = new Uint32Array(capacity);
  const children = new Map<EntityId, Set<EntityId>>();
  const newcomers: EntityId[] = [];
  const orphans: EntityId[] = [];

  function relist(child: EntityId): void {
    const leader = isMember(members, child) ? parent[child] : 0;
    if (listed[child] === leader) return;
    const siblings = children.get(listed[child]);
    if (siblings?.delete(child) && siblings.size === 0) children.delete(listed[child]);
    listed[child] = leader;
    if (leader) children.set(leader, (children.get(leader) ?? new Set()).add(child));
  }

  function childrenOf(eid: EntityId): Set<EntityId> | undefined {
    while (newcomers.length > 0) relist(newcomers.pop() as EntityId);
    return children.get(eid);
  }

  onAdd.push((child) => newcomers.push(child));
  onRemove.push(relist);
  trackQuery(world, positionComponent).onRemove.push((removed) => {
    for (const child of childrenOf(removed) ?? []) {
      if (parent[child] === removed) {
        parent[child] = 0;
        orphans.push(child);
      }
      relist(child);
    }
  });
  return { listed, relist, childrenOf, newcomers, orphans };
}
