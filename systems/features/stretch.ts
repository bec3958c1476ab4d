import type { EntityId, World } from 'bitecs';
import { Facing } from '../../components/billboard.ts';
import type { StretchStore } from '../../components/stretch.ts';
import { getStores } from '../../components/world-state.ts';
import { type Feature, Stage } from '../billboard/features.ts';
import { CENTRE, type Quads, RECORD, RIGHT, skipQuad, UP } from '../billboard/quads.ts';
import type { View } from '../billboard/view.ts';
import { dotAt, mixAxes } from './edit-record.ts';

/** Below this share of the squared speed, the direction across the view is mostly rounding error. */
const HEAD_ON = 1e-10;

export function createStretchFeature(world: World, Stretch: StretchStore): Feature {
  const { Transform, Billboard } = getStores(world);
  const { width, height, roll, facing } = Billboard;
  const { velocityX, velocityY, velocityZ, seconds } = Stretch;
  const velocity = new Float64Array(3);

  /** The quad's own length along the velocity. Its roll comes after the turn, which suits art that points sideways. */
  function lengthOf(eid: EntityId): number {
    const along = Math.abs(height[eid] * Transform.scaleY[eid]);
    if (roll[eid] === 0) return along;
    return (
      along * Math.abs(Math.cos(roll[eid])) +
      Math.abs(width[eid] * Transform.scaleX[eid] * Math.sin(roll[eid]))
    );
  }

  function adjustQuad(quads: Quads, index: number, eid: EntityId, view: View): void {
    const { records } = quads;
    const at = index * RECORD;
    // biome-ignore format: three coordinates
    const x = velocityX[eid], y = velocityY[eid], z = velocityZ[eid];
    if (!Number.isFinite(x + y + z + seconds[eid])) return skipQuad(quads, index);
    velocity[0] = x;
    velocity[1] = y;
    velocity[2] = z;
    if (facing[eid] === Facing.View && !view.faced.orthographic)
      flattenAlongSight(velocity, records, at, view);

    // A marker may have scaled right and up, both alike.
    const unitSquared = records[at + UP] ** 2 + records[at + UP + 1] ** 2 + records[at + UP + 2] ** 2;
    const across = dotAt(records, at + RIGHT, velocity);
    const along = dotAt(records, at + UP, velocity);
    const squared = across * across + along * along;
    const length = lengthOf(eid) * unitSquared;
    if (!(squared > HEAD_ON * unitSquared * (x * x + y * y + z * z)) || length === 0) return;
    const speed = Math.sqrt(squared);
    const growth = 1 + (speed * Math.abs(seconds[eid])) / length;
    const sine = across / speed;
    const cosine = along / speed;
    mixAxes(records, at, cosine, -sine, sine * growth, cosine * growth);
  }

  return {
    component: Stretch,
    stage: Stage.Stretch,
    adjuster: (quads, view) => (index, eid) => adjustQuad(quads, index, eid, view as View),
    reach(eid, reach) {
      const travel = Math.hypot(velocityX[eid], velocityY[eid], velocityZ[eid]) * Math.abs(seconds[eid]);
      return reach * (1 + (travel * (facing[eid] === Facing.View ? 1 + MAX_SLANT : 1)) / lengthOf(eid));
    },
  };
}

/** The tangent of the widest angle off the line of sight that `flattenAlongSight` follows in full. */
const MAX_SLANT = 3;

/** Off-centre, something that flies straight ahead still crosses the screen, and a `View` quad must show that. */
function flattenAlongSight(
  velocity: Float64Array,
  records: Float32Array,
  at: number,
  { faced, eye }: View,
): void {
  const { back } = faced;
  const x = records[at + CENTRE] + eye[0] - faced.eye[0];
  const y = records[at + CENTRE + 1] + eye[1] - faced.eye[1];
  const z = records[at + CENTRE + 2] + eye[2] - faced.eye[2];
  const depth = Math.max(
    -(x * back[0] + y * back[1] + z * back[2]),
    Math.sqrt(x * x + y * y + z * z) / MAX_SLANT,
  );
  if (depth === 0) return;
  const share = (velocity[0] * back[0] + velocity[1] * back[1] + velocity[2] * back[2]) / depth;
  velocity[0] += x * share;
  velocity[1] += y * share;
  velocity[2] += z * share;
}
