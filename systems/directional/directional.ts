import type { EntityId, World } from 'bitecs';
import type { DirectionalStore } from '../../components/directional.ts';
import { type Direction, getDirectionTable } from '../../components/resources/directions.ts';
import { getFrameTable } from '../../components/resources/frames.ts';
import { lookUp } from '../../components/resources/id-lookup.ts';
import type { Stores } from '../../components/stores.ts';
import { setQuadFrame } from '../billboard/appearance.ts';
import { recordAt, skipQuad } from '../billboard/chunk.ts';
import { mixAxes, slide } from '../billboard/edit-record.ts';
import type { Feature } from '../billboard/features.ts';
import { getTickContext } from '../billboard/tick-context.ts';

/** `Math.atan2` to a tenth of a degree. The exact one would cost more than the rest of the billboard. */
function roughAngle(y: number, x: number): number {
  const slope = (Math.abs(x) - Math.abs(y)) / (Math.abs(x) + Math.abs(y) + 1e-300);
  const steepness = Math.abs(slope);
  const fromSide = Math.PI / 4 + slope * (Math.PI / 4 + (1 - steepness) * (0.2447 + 0.0663 * steepness));
  // The signs are halves, since a product of integers has a branch for −0 that is hard to predict.
  return (Math.PI - 4 * fromSide * (0.5 - +(x < 0))) * (0.5 - +(y < 0));
}

export function createDirectionalFeature(world: World, Directional: DirectionalStore): Feature {
  const { stores, chunk, activeView } = getTickContext(world);
  const { frame } = stores.Billboard;
  const { x, y, z, rotationX, rotationY, rotationZ, rotationW } = stores.Transform;
  const { heading } = Directional;
  const table = getDirectionTable(world);
  const { addresses } = getFrameTable(world);

  function adjust(index: number, eid: EntityId): void {
    const { eye, back, orthographic } = activeView.view.faced;
    const toEyeX = orthographic ? back[0] : eye[0] - x[eid];
    const toEyeY = orthographic ? back[1] : eye[1] - y[eid];
    const toEyeZ = orthographic ? back[2] : eye[2] - z[eid];
    // biome-ignore format: a quaternion
    const i = rotationX[eid], j = rotationY[eid], k = rotationZ[eid], w = rotationW[eid];
    // The eye along the entity's own x and z. The quaternion's length scales both alike.
    const half = (i * i + j * j + k * k + w * w) / 2;
    const aside = toEyeX * (half - j * j - k * k) + toEyeY * (i * j + w * k) + toEyeZ * (i * k - w * j);
    const ahead = toEyeX * (i * k + w * j) + toEyeY * (j * k - w * i) + toEyeZ * (half - i * i - j * j);
    const turns = (roughAngle(aside, ahead) - heading[eid]) * (0.5 / Math.PI);
    if (!(Math.abs(turns + half) < Infinity) || half === 0) return skipQuad(chunk, index);

    const place = lookUp(table.places.cells, frame[eid]);
    if (place < 0) return;
    const ring = table.rings[place];
    const step = ((turns - Math.floor(turns)) * ring.length + 0.5) | 0;
    // The last half step wraps round to the first view.
    const direction = ring[step & ((step - ring.length) >> 31)];
    setQuadFrame(chunk, index, lookUp(addresses.cells, direction.frame));
    if (direction.differs) refit(chunk.records, recordAt(index), eid, direction, stores);
  }

  return {
    name: 'directional',
    component: Directional,
    adjust,
    widen(bounds) {
      bounds.radius *= table.growth;
      bounds.pixels *= table.growth;
    },
    dependsOnView: true,
  };
}

/** Gives the quad the direction's size and pivot. They hold along the rolled axes, and the roll is yet to come. */
function refit(
  records: Float32Array,
  at: number,
  eid: EntityId,
  { across, along, pivotX, pivotY }: Direction,
  { Billboard, Transform }: Stores,
): void {
  const roll = Billboard.roll[eid];
  const cosine = roll === 0 ? 1 : Math.cos(roll);
  const sine = roll === 0 ? 0 : Math.sin(roll);
  const moveX = -pivotX * across * Billboard.width[eid] * Transform.scaleX[eid];
  const moveY = -pivotY * along * Billboard.height[eid] * Transform.scaleY[eid];
  slide(records, at, moveX * cosine - moveY * sine, moveX * sine + moveY * cosine);
  const difference = across - along;
  const shear = difference * cosine * sine;
  mixAxes(records, at, across - difference * sine * sine, shear, shear, along + difference * sine * sine);
}
