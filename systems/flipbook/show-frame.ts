import type { EntityId, World } from 'bitecs';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { areAlike, type FrameId, getFrameTable } from '../../components/resources/frames.ts';
import { getStores } from '../../components/stores.ts';

/** Frames may differ in size and pivot. The billboard follows, so that a pixel of the art keeps its size. */
export function createShowFrame(world: World): (eid: EntityId, id: FrameId) => void {
  const { frame, width, height, pivotX, pivotY } = getStores(world).Billboard;
  const { byId } = getFrameTable(world);
  const entityFlags = getEntityFlags(world);
  return (eid, id) => {
    const from = byId.get(frame[eid]);
    const to = byId.get(id);
    frame[eid] = id;
    if (!from || !to) return;
    if (from.id === 0) {
      // The first image brings its aspect and pivot, unless the billboard has been given its own.
      if (width[eid] === height[eid]) width[eid] *= to.width / to.height;
      if (pivotX[eid] === 0.5 && pivotY[eid] === 0.5) [pivotX[eid], pivotY[eid]] = to.pivot;
    } else if (areAlike(from, to)) {
      return;
    } else {
      width[eid] *= to.width / from.width;
      height[eid] *= to.height / from.height;
      pivotX[eid] += to.pivot[0] - from.pivot[0];
      pivotY[eid] += to.pivot[1] - from.pivot[1];
    }
    touchIfStatic(entityFlags, eid);
  };
}
