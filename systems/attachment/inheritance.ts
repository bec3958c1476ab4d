import type { EntityId, World } from 'bitecs';
import { BILLBOARD, getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { isMember } from '../../components/ecs/id-set.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import { getState } from '../../components/ecs/world-state.ts';
import { getStores } from '../../components/stores.ts';
import { hideQuad, recordAt } from '../billboard/chunk.ts';
import { getTickContext } from '../billboard/tick-context.ts';
import { OPACITY } from '../view/record.ts';

/** How much of a child shows on account of its ancestors. The child's own columns are never written. */
export interface Inheritance {
  /** Has a child take after a parent that is up to date itself, or after nobody for 0. */
  inherit: (child: EntityId, parent: EntityId) => void;
  /** For features that hide children with their parents too. They hear of each `inherit`. */
  onInherit: Inheritance['inherit'][];
  /** Dims or hides a child's quad by what it has inherited. */
  adjust: (index: number, eid: EntityId) => void;
}

export function createInheritance(world: World): Inheritance {
  const { capacity } = getState(world);
  const stores = getStores(world);
  const { opacity, layers } = stores.Billboard;
  const { chunk } = getTickContext(world);
  const { records } = chunk;
  const entityFlags = getEntityFlags(world);
  const { flags } = entityFlags;
  const cameras = trackQuery(world, stores.Camera).members;
  /** 1 less the share that shows, so that rows which were never written are right. */
  const dimming = new Float32Array(capacity);
  const onInherit: Inheritance['onInherit'] = [];

  function adjust(index: number, eid: EntityId): void {
    if (dimming[eid] === 1) hideQuad(chunk, index);
    else records[recordAt(index) + OPACITY] *= 1 - dimming[eid];
  }

  function inherit(child: EntityId, parent: EntityId): void {
    // A crosshair must show although the body that its camera rides is hidden.
    const from = isMember(cameras, parent) ? 0 : parent;
    for (let nth = 0; nth < onInherit.length; nth++) onInherit[nth](child, from);
    const own = flags[from] & BILLBOARD ? (layers[from] === 0 ? 0 : opacity[from]) : 1;
    const dimmed = own >= 1 ? dimming[from] : own > 0 ? Math.fround(1 - own * (1 - dimming[from])) : 1;
    if (dimming[child] === dimmed) return;
    dimming[child] = dimmed;
    touchIfStatic(entityFlags, child);
  }

  return { inherit, onInherit, adjust };
}
