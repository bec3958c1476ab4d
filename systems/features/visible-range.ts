import type { EntityId, World } from 'bitecs';
import type { VisibleRangeStore } from '../../components/visible-range.ts';
import { getStores } from '../../components/world-state.ts';
import { type Feature, Stage } from '../billboard/features.ts';
import { hideQuad, OPACITY, RECORD, skipQuad } from '../billboard/quads.ts';
import type { View } from '../billboard/view.ts';

export function createVisibleRangeFeature(world: World, VisibleRange: VisibleRangeStore): Feature {
  const { x, y, z } = getStores(world).Transform;
  const { near, far, fade } = VisibleRange;
  const isSound = (eid: EntityId): boolean => Number.isFinite(near[eid] + fade[eid]) && far[eid] >= 0;
  return {
    component: VisibleRange,
    // Last, since a hidden quad meets no more features and getBillboardMatrix must still be right.
    stage: Stage.Depth,
    adjuster(quads, view) {
      const { eye } = view as View;
      return (index, eid) => {
        if (!isSound(eid)) return skipQuad(quads, index);
        // biome-ignore format: three coordinates
        const atX = x[eid] - eye[0], atY = y[eid] - eye[1], atZ = z[eid] - eye[2];
        const distance = Math.sqrt(atX * atX + atY * atY + atZ * atZ);
        const inside = Math.min(far[eid] - distance, near[eid] > 0 ? distance - near[eid] : Infinity);
        // Half open, so that of two ranges that meet exactly one shows.
        if (distance < near[eid] || distance >= far[eid]) hideQuad(quads, index);
        else if (inside < fade[eid]) quads.records[index * RECORD + OPACITY] *= inside / fade[eid];
      };
    },
    keepsBounds: true,
    reach: (eid, reach) => (isSound(eid) ? reach : Infinity),
    range: (eid) => far[eid],
  };
}
