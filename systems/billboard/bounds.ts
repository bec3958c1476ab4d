import type { EntityId } from 'bitecs';
import type { Stores } from '../../components/stores.ts';
import type { Bounds, Features } from './features.ts';

/** Writes how far a billboard can show, however it turns and whatever its features do. A bad number gives NaN or Infinity. */
export type Measure = (bounds: Bounds, eid: EntityId) => void;

/** From the pivot to the farther edge. */
const span = (size: number, pivot: number): number => Math.abs(size) * (Math.abs(pivot - 0.5) + 0.5);

/** From the position to the farthest corner, without any feature. */
export function ownRadius({ Billboard, Transform }: Stores, eid: EntityId): number {
  const across = span(Billboard.width[eid] * Transform.scaleX[eid], Billboard.pivotX[eid]);
  const along = span(Billboard.height[eid] * Transform.scaleY[eid], Billboard.pivotY[eid]);
  return Math.sqrt(across * across + along * along);
}

export function createMeasure(stores: Stores, flags: Uint32Array, features: Features): Measure {
  return function measure(bounds, eid) {
    bounds.radius = ownRadius(stores, eid);
    bounds.pixels = bounds.sway = 0;
    bounds.range = Infinity;
    const widening = flags[eid] & features.widening;
    if (widening === 0) return;
    for (const feature of features.list) if (widening & feature.flag) feature.widen?.(bounds, eid);
  };
}
