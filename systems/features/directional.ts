import type { EntityId, World } from 'bitecs';
import { type Direction, type DirectionalStore, getDirectionTable } from '../../components/directional.ts';
import { getFrameTable } from '../../components/frames.ts';
import { lookUp } from '../../components/id-lookup.ts';
import { getStores, type Stores } from '../../components/world-state.ts';
import { setQuadFrame } from '../billboard/describe.ts';
import { type Feature, Stage } from '../billboard/features.ts';
import { type Quads, RECORD, skipQuad } from '../billboard/quads.ts';
import type { Pose, View } from '../billboard/view.ts';
import { mixAxes, slide } from './edit-record.ts';

/** `Math.atan2` to a tenth of a degree. The exact one would cost more than the rest of the billboard. */
function roughAngle(y: number, x: number): number {
  const slope = (Math.abs(x) - Math.abs(y)) / (Math.abs(x) + Math.abs(y) + 1e-300);
  const steepness = Math.abs(slope);
  const fromSide = Math.PI / 4 + slope * (Math.PI / 4 + (1 - steepness) * (0.2447 + 0.0663 * steepness));
  return (Math.PI / 2 - fromSide * (1 - 2 * +(x < 0))) * (1 - 2 * +(y < 0));
}

export function createDirectionalFeature(world: World, Directional: DirectionalStore): Feature {
  const stores = getStores(world);
  const { frame } = stores.Billboard;
  const { x, y, z, rotationX, rotationY, rotationZ, rotationW } = stores.Transform;
  const { heading } = Directional;
  const table = getDirectionTable(world);
  const { addresses } = getFrameTable(world);

  function adjustQuad(quads: Quads, index: number, eid: EntityId, { eye, back, orthographic }: Pose): void {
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
    if (!Number.isFinite(turns + half) || half === 0) return skipQuad(quads, index);

    const place = lookUp(table.places.cells, frame[eid]);
    if (place < 0) return;
    const ring = table.rings[place];
    const direction = ring[(((turns - Math.floor(turns)) * ring.length + 0.5) | 0) % ring.length];
    setQuadFrame(quads, index, lookUp(addresses.cells, direction.frame));
    if (direction.across !== 1 || direction.along !== 1 || direction.pivotX !== 0 || direction.pivotY !== 0)
      refit(quads.records, index * RECORD, eid, direction, stores);
  }

  return {
    component: Directional,
    // After the stages that count on right and up being alike.
    stage: Stage.Offset,
    adjuster: (quads, view) => (index, eid) => adjustQuad(quads, index, eid, (view as View).faced),
    reach: (eid, reach) => (Number.isFinite(heading[eid]) ? reach * table.growth : Infinity),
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
  const cosine = Math.cos(Billboard.roll[eid]);
  const sine = Math.sin(Billboard.roll[eid]);
  const moveX = -pivotX * across * Billboard.width[eid] * Transform.scaleX[eid];
  const moveY = -pivotY * along * Billboard.height[eid] * Transform.scaleY[eid];
  slide(records, at, moveX * cosine - moveY * sine, moveX * sine + moveY * cosine);
  const difference = across - along;
  const shear = difference * cosine * sine;
  mixAxes(records, at, across - difference * sine * sine, shear, shear, along + difference * sine * sine);
}
