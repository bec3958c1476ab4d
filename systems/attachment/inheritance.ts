import type { EntityId, World } from 'bitecs';
import { BILLBOARD, getEntityFlags, markChanged, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { isMember } from '../../components/ecs/id-set.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import { getState } from '../../components/ecs/world-state.ts';
import { getStores } from '../../components/stores.ts';
import { addFeature } from '../billboard/add-feature.ts';
import { recordAt } from '../billboard/edit-record.ts';
import { Stage } from '../billboard/features.ts';
import { getTickContext } from '../billboard/place.ts';
import { hideQuad, OPACITY } from '../view/quads.ts';

/** How much of a child shows on account of its ancestors. The child's own columns are never written. */
interface Inheritance {
  /** What an entity hands down to its children, from 0 to 1. Its own share must be up to date. */
  shareFrom: (parent: EntityId) => number;
  setShare: (child: EntityId, share: number) => void;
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
  const shares = new Float32Array(capacity).fill(1);

  // No component stands behind these two. `setShare` hands them out, so children that show in full stay on the fastest path.
  const dim = (index: number, eid: EntityId): void =>
    void (records[recordAt(index) + OPACITY] *= shares[eid]);
  const hide = (index: number): void => hideQuad(chunk, index);
  const common = { stage: Stage.Depth, keepsBounds: true };
  const dimmed = addFeature(world, {
    ...common,
    component: {},
    adjuster: () => dim,
    steadyBeyond: () => -Infinity,
  });
  const hidden = addFeature(world, {
    ...common,
    component: {},
    adjuster: () => hide,
    reach: (_, reach) => reach,
    range: () => 0,
  });

  function shareFrom(parent: EntityId): number {
    const own = flags[parent] & BILLBOARD ? (layers[parent] === 0 ? 0 : opacity[parent]) : 1;
    const share = own >= 1 ? shares[parent] : own > 0 ? own * shares[parent] : 0;
    // A crosshair must show although the body that its camera rides is hidden.
    return share < 1 && isMember(cameras, parent) ? 1 : share;
  }

  function setShare(child: EntityId, share: number): void {
    if (shares[child] === Math.fround(share)) return;
    shares[child] = share;
    touchIfStatic(entityFlags, child);
    const flag = shares[child] === 1 ? 0 : shares[child] === 0 ? hidden : dimmed;
    if ((flags[child] & (dimmed | hidden)) === flag) return;
    flags[child] = (flags[child] & ~(dimmed | hidden)) | flag;
    markChanged(entityFlags, child);
  }

  return { shareFrom, setShare };
}
