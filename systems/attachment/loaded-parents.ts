import { type EntityId, hasComponent, observe, onSet, type World } from 'bitecs';
import type { AttachmentStore } from '../../components/attachment.ts';
import { isMember } from '../../components/ecs/id-set.ts';
import { getMadeHere, isUntranslated } from '../../components/ecs/loaded-ids.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import { getState } from '../../components/ecs/world-state.ts';
import { getStores } from '../../components/stores.ts';
import type { Families } from './families.ts';

/** Returns the step that cuts loose each newly loaded child whose parent can't have been saved with it. */
export function watchLoadedParents(
  world: World,
  Attachment: AttachmentStore,
  families: Families,
): () => void {
  const { positionComponent, cleanUps } = getState(world);
  const { x, y, z } = getStores(world).Transform;
  const { parent, offsetX, offsetY, offsetZ } = Attachment;
  const madeHere = getMadeHere(world);
  /** A deserializer adds bare components and fills them afterwards. By child: where it stood until then. */
  const arrivals = new Map<EntityId, number[]>();

  const { onAdd, onRemove } = trackQuery(world, Attachment);
  onAdd.push((child) => {
    if (parent[child] === 0 && !isMember(madeHere, child))
      arrivals.set(child, [x[child], y[child], z[child]]);
  });
  onRemove.push((child) => arrivals.delete(child));
  cleanUps.add(observe(world, onSet(Attachment), (child) => void arrivals.delete(child)));

  const distance = (eid: EntityId, [toX, toY, toZ]: number[]): number =>
    Math.hypot(x[eid] - toX, y[eid] - toY, z[eid] - toZ);

  /** How far a child is from standing at its offset. Of the links in a cycle, the false one fits worst. */
  function strain(child: EntityId): number {
    const length = distance(parent[child], [x[child], y[child], z[child]]);
    return Math.abs(length - Math.hypot(offsetX[child], offsetY[child], offsetZ[child]));
  }

  return () => {
    // Linked one by one, even a long chain is quick to search for cycles.
    for (const child of arrivals.keys()) families.unlist(child);
    for (const [child, before] of arrivals) {
      const leader = parent[child];
      // Over a network, the values may follow in a later packet.
      if (leader === 0) continue;
      arrivals.delete(child);
      // A game that fills the columns by hand has no reason to write a child's position too.
      const isLost =
        distance(child, before) > 0
          ? isUntranslated(world, leader)
          : !hasComponent(world, leader, positionComponent);
      const suspects = isLost ? [child] : families.findCycle(child, leader);
      families.relist(child);
      if (suspects) families.cutLoose(suspects.reduce((a, b) => (strain(b) > strain(a) ? b : a)));
    }
  };
}
