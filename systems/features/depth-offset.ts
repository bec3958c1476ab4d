import type { EntityId } from 'bitecs';
import type { Stores } from '../../components/world-state.ts';
import { CENTRE, type Quads, RECORD, RIGHT, UP } from '../billboard/quads.ts';
import { NEAR_PLANE, type View } from '../billboard/view.ts';
import { dotAt, scaleAt } from './edit-record.ts';

/** The share of the near plane's depth by which a quad stays clear of it. */
const NEAR_MARGIN = 1e-3;

/** Returns the step that changes a quad's depth and not its picture. It stops short of the near plane. */
export function createMoveTowardEye(
  { Billboard, Transform }: Stores,
  depthOffset: Float32Array,
): (quads: Quads, index: number, eid: EntityId, view: View) => void {
  const { width, height, pivotX, pivotY } = Billboard;
  const { scaleX, scaleY } = Transform;
  return function moveTowardEye({ records, keys }, index, eid, { back, planes, orthographic }) {
    const at = index * RECORD;
    const across = width[eid] * scaleX[eid] * (Math.abs(pivotX[eid] - 0.5) + 0.5);
    const along = height[eid] * scaleY[eid] * (Math.abs(pivotY[eid] - 0.5) + 0.5);
    const tilt = dotAt(records, at + RIGHT, back) ** 2 + dotAt(records, at + UP, back) ** 2;
    const depth = -dotAt(records, at + CENTRE, back);
    const nearestDepth = depth - Math.sqrt(tilt * (across * across + along * along));
    const near = -planes[NEAR_PLANE + 3];
    keys[index] -= depthOffset[eid];

    if (orthographic) {
      const move = Math.min(
        depthOffset[eid],
        Math.max(nearestDepth - near - NEAR_MARGIN * (Math.abs(near) || 1), 0),
      );
      for (let part = 0; part < 3; part++) records[at + CENTRE + part] += back[part] * move;
    } else if (depth > 0) {
      const limit = near * (1 + NEAR_MARGIN);
      let factor = 1 - depthOffset[eid] / depth;
      if (factor < 1 && factor * nearestDepth < limit)
        factor = nearestDepth > limit ? limit / nearestDepth : 1;
      scaleAt(records, at + RIGHT, factor);
      scaleAt(records, at + UP, factor);
      scaleAt(records, at + CENTRE, factor);
    }
  };
}
