import type { EntityId, World } from 'bitecs';
import type { AttachmentStore } from '../../components/attachment.ts';
import { grown } from '../../components/ecs/grown.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import { getState } from '../../components/ecs/world-state.ts';

/** Who is attached to whom, so that a parent's removal cuts its children loose before its id can be reused. */
export interface Families {
  childrenOf(eid: EntityId): Iterable<EntityId>;
  /** Lists a child under the parent that its store names now. */
  relist(child: EntityId): void;
  unlist(child: EntityId): void;
  cutLoose(child: EntityId): void;
  /** The cycle that the link would close, from the child round to the child. */
  findCycle(child: EntityId, parent: EntityId): EntityId[] | undefined;
  /** Children cut loose, until the tick takes them. */
  orphans: EntityId[];
}

const NOBODY: EntityId[] = [];

export function trackFamilies(world: World, Attachment: AttachmentStore): Families {
  const { parent } = Attachment;
  const children = new Map<EntityId, Set<EntityId>>();
  /** By child: the parent that it is listed under. A direct write makes the store differ. */
  let listed = new Uint32Array(0);
  /** Children whose parent may have been written after the component was added, as a deserializer does. */
  const newcomers = new Set<EntityId>();
  const orphans: EntityId[] = [];

  function listUnder(leader: EntityId, child: EntityId): void {
    if (child >= listed.length) listed = grown(listed, 2 * child);
    if (listed[child] === leader) return;
    const siblings = children.get(listed[child]);
    if (siblings?.delete(child) && siblings.size === 0) children.delete(listed[child]);
    listed[child] = leader;
    if (leader) children.set(leader, (children.get(leader) ?? new Set()).add(child));
  }

  const relist = (child: EntityId): void => listUnder(parent[child], child);

  function unlist(child: EntityId): void {
    newcomers.delete(child);
    listUnder(0, child);
  }

  function childrenOf(eid: EntityId): Iterable<EntityId> {
    if (newcomers.size > 0) {
      newcomers.forEach(relist);
      newcomers.clear();
    }
    return children.get(eid) ?? NOBODY;
  }

  function cutLoose(child: EntityId): void {
    parent[child] = 0;
    relist(child);
    orphans.push(child);
  }

  /** A line of ancestors that leads to the child is no longer than the child has descendants, so the shorter search decides. */
  function findCycle(child: EntityId, leader: EntityId): EntityId[] | undefined {
    const line = [child, leader];
    const family = new Set([child]);
    for (const member of family) {
      for (const descendant of childrenOf(member)) {
        const last = line[line.length - 1];
        if (last === child || !last) return last ? line : undefined;
        line.push(parent[last]);
        family.add(descendant);
      }
    }
    return line.at(-1) === child ? line : undefined;
  }

  const { onAdd, onRemove } = trackQuery(world, Attachment);
  onAdd.push((child) => newcomers.add(child));
  onRemove.push(unlist);
  trackQuery(world, getState(world).positionComponent).onRemove.push((removed) => {
    for (const child of childrenOf(removed)) (parent[child] === removed ? cutLoose : relist)(child);
  });
  return { childrenOf, relist, unlist, cutLoose, findCycle, orphans };
}

export function cycleError(ring: EntityId[]): RangeError {
  const shown = ring.length > 8 ? [...ring.slice(0, 6), '…', ring[0]] : ring;
  return new RangeError(
    `These attachments form a cycle: ${shown.join(' → ')}. Give one of them another parent.`,
  );
}
