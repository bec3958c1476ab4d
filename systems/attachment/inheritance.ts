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
interface Inheritance {
  /** What an entity hands down to its children, from 0 to 1. Its own share must be up to date. */
  shareFrom: (parent: EntityId) => number;
  setShare: (child: EntityId, share: number) => void;
  /** Dims or hides a child's quad by its share. */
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
  const shares = new Float32Array(capacity).fill(1);

  function adjust(index: number, eid: EntityId): void {
    if (shares[eid] === 0) hideQuad(chunk, index);
    else records[recordAt(index) + OPACITY] *= shares[eid];
  }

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
  }

  return { shareFrom, setShare, adjust };
}
