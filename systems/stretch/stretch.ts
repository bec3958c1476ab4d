import type { EntityId, World } from 'bitecs';
import { Facing } from '../../components/billboard.ts';
import type { StretchStore } from '../../components/stretch.ts';
import { createOwnRadius } from '../billboard/bounds.ts';
import { recordAt, skipQuad } from '../billboard/chunk.ts';
import { mixAxes } from '../billboard/edit-record.ts';
import type { Feature } from '../billboard/features.ts';
import { getTickContext } from '../billboard/tick-context.ts';
import { CENTRE, RIGHT, UP } from '../view/record.ts';

/** Below this share of the squared speed, the direction across the view is mostly rounding error. */
const HEAD_ON = 1e-10;
/** The tangent of the widest angle off the line of sight that a `View` quad's stretch follows in full. */
const MAX_SLANT = 3;

export function createStretchFeature(world: World, Stretch: StretchStore): Feature {
  const { stores, chunk, activeView } = getTickContext(world);
  const { width, height, roll, facing } = stores.Billboard;
  const { scaleX, scaleY } = stores.Transform;
  const { records } = chunk;
  const ownRadius = createOwnRadius(stores);
  const { fromFaced, facedBack } = activeView;
  const Screen = Facing.View;
  const { velocityX, velocityY, velocityZ, seconds } = Stretch;

  /** The quad's own length along the velocity. Its roll comes after the turn, which suits art that points sideways. */
  function lengthOf(eid: EntityId): number {
    const along = Math.abs(height[eid] * scaleY[eid]);
    if (roll[eid] === 0) return along;
    return along * Math.abs(Math.cos(roll[eid])) + Math.abs(width[eid] * scaleX[eid] * Math.sin(roll[eid]));
  }

  // biome-ignore format: one vector per line
  function adjust(index: number, eid: EntityId): void {
    const at = recordAt(index);
    let x = velocityX[eid], y = velocityY[eid], z = velocityZ[eid];
    if (!(Math.abs(x + y + z + seconds[eid]) < Infinity)) return skipQuad(chunk, index);
    const speedSquared = x * x + y * y + z * z;

    // Off-centre, something that flies straight ahead still crosses the screen, and a `View` quad must show that.
    if (facing[eid] === Screen && !activeView.view.faced.orthographic) {
      const atX = records[at + CENTRE] + fromFaced[0], atY = records[at + CENTRE + 1] + fromFaced[1], atZ = records[at + CENTRE + 2] + fromFaced[2];
      const depth = Math.max(
        -(atX * facedBack[0] + atY * facedBack[1] + atZ * facedBack[2]),
        Math.sqrt(atX * atX + atY * atY + atZ * atZ) * (1 / MAX_SLANT),
      );
      const share = depth === 0 ? 0 : (x * facedBack[0] + y * facedBack[1] + z * facedBack[2]) / depth;
      x += atX * share; y += atY * share; z += atZ * share;
    }

    const upX = records[at + UP], upY = records[at + UP + 1], upZ = records[at + UP + 2];
    // A marker may have scaled right and up, both alike.
    const unitSquared = upX * upX + upY * upY + upZ * upZ;
    const across = records[at + RIGHT] * x + records[at + RIGHT + 1] * y + records[at + RIGHT + 2] * z;
    const along = upX * x + upY * y + upZ * z;
    const squared = across * across + along * along;
    const length = lengthOf(eid) * unitSquared;
    if (!(squared > HEAD_ON * unitSquared * speedSquared) || length === 0) return;
    const toUnit = 1 / Math.sqrt(squared);
    const toStretched = toUnit + Math.abs(seconds[eid]) / length;
    mixAxes(records, at, along * toUnit, -across * toUnit, across * toStretched, along * toStretched);
  }

  return {
    name: 'stretch',
    component: Stretch,
    adjust,
    widen(bounds, eid) {
      const travel =
        Math.sqrt(velocityX[eid] ** 2 + velocityY[eid] ** 2 + velocityZ[eid] ** 2) * Math.abs(seconds[eid]);
      const length = lengthOf(eid);
      if (length > 0)
        bounds.radius += (ownRadius(eid) * travel * (facing[eid] === Screen ? 1 + MAX_SLANT : 1)) / length;
    },
    dependsOnView: true,
  };
}
