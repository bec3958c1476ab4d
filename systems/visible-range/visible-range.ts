import type { EntityId, World } from 'bitecs';
import type { VisibleRangeStore } from '../../components/visible-range.ts';
import { HIDDEN, recordAt, skipQuad } from '../billboard/chunk.ts';
import type { Feature } from '../billboard/features.ts';
import { getTickContext } from '../billboard/tick-context.ts';
import { OPACITY } from '../view/record.ts';

export function createVisibleRangeFeature(world: World, VisibleRange: VisibleRangeStore): Feature {
  const { stores, chunk, activeView } = getTickContext(world);
  const { x, y, z } = stores.Transform;
  const { records, fates } = chunk;
  const eye = activeView.watchingEye;
  const { near, far, fade } = VisibleRange;
  const isSound = (eid: EntityId): boolean => Math.abs(near[eid] + fade[eid]) < Infinity && far[eid] >= 0;

  /** No branch turns on the distance: in a crowd, who is in range is too random for the processor to predict. */
  function adjust(index: number, eid: EntityId): void {
    if (!isSound(eid)) return skipQuad(chunk, index);
    // biome-ignore format: three coordinates
    const atX = x[eid] - eye[0], atY = y[eid] - eye[1], atZ = z[eid] - eye[2];
    const distance = Math.sqrt(atX * atX + atY * atY + atZ * atZ);
    // Half open, so that of two ranges that meet exactly one shows.
    const isOut = +(distance < near[eid]) | +(distance >= far[eid]);
    fates[index] |= isOut * HIDDEN;
    chunk.anyLeftOut = true;
    if (!(fade[eid] > 0)) return;
    let share = far[eid] < Infinity ? lesser((far[eid] - distance) / fade[eid], 1) : 1;
    if (near[eid] > 0) share = lesser(share, (distance - near[eid]) / fade[eid]);
    records[recordAt(index) + OPACITY] *= share;
  }

  return {
    name: 'visibleRange',
    component: VisibleRange,
    adjust,
    widen(bounds, eid) {
      if (isSound(eid)) bounds.range = Math.min(bounds.range, far[eid]);
    },
    dependsOnView: true,
  };
}

/** `Math.min` of two finite numbers, which itself compiles to a branch. */
const lesser = (a: number, b: number): number => a * +(a < b) + b * +(a >= b);
