import type { EntityId } from 'bitecs';
import type { Stores } from '../../components/stores.ts';
import type { Bounds, Features } from './features.ts';

/** Writes how far a billboard can show, however it turns and whatever its features do. A bad number gives NaN or Infinity. */
export type Measure = (bounds: Bounds, eid: EntityId) => void;

/** From the pivot to the farther edge. */
const span = (size: number, pivot: number): number => Math.abs(size) * (Math.abs(pivot - 0.5) + 0.5);

/** Gives the distance from a billboard's position to its farthest corner, without any feature. */
export function createOwnRadius({ Billboard, Transform }: Stores): (eid: EntityId) => number {
  const { width, height, pivotX, pivotY } = Billboard;
  const { scaleX, scaleY } = Transform;
  return (eid) => {
    const across = span(width[eid] * scaleX[eid], pivotX[eid]);
    const along = span(height[eid] * scaleY[eid], pivotY[eid]);
    return Math.sqrt(across * across + along * along);
  };
}

export function createMeasure(stores: Stores, flags: Uint32Array, features: Features): Measure {
  const ownRadius = createOwnRadius(stores);
  return function measure(bounds, eid) {
    bounds.radius = ownRadius(eid);
    bounds.pixels = bounds.sway = 0;
    bounds.range = Infinity;
    const widening = flags[eid] & features.widening;
    if (widening === 0) return;
    for (const feature of features.list) if (widening & feature.flag) feature.widen?.(bounds, eid);
  };
}
