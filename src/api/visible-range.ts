import type { World } from 'bitecs';
import { checkNumber } from '../../components/ecs/checks.ts';
import { createVisibleRangeStore } from '../../components/visible-range.ts';
import { createVisibleRangeFeature } from '../../systems/visible-range/visible-range.ts';
import { featureStores } from './feature-stores.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

export interface VisibleRangeOptions {
  /** It shows from this distance on. */
  near?: number;
  /** It is hidden from this distance on. */
  far?: number;
  /** The width of the band inside each limit over which it fades. */
  fade?: number;
}

export const getVisibleRangeStores = /* @__PURE__ */ featureStores(
  'VisibleRange',
  createVisibleRangeStore,
  createVisibleRangeFeature,
);

/** Shows a billboard only between two distances from the eye. A second call changes only what it is given. */
export function addVisibleRange(world: World, entities: Entities, options: VisibleRangeOptions = {}): void {
  const ids = checkAddCall('addVisibleRange', world, entities, options, ['near', 'far', 'fade']);
  const { VisibleRange } = getVisibleRangeStores(world);
  checkNumber('near', options.near, 0);
  checkNumber('fade', options.fade, 0);
  for (const eid of ids) {
    const { near = VisibleRange.near[eid], far = VisibleRange.far[eid] } = options;
    if (far !== Infinity) checkNumber('far', far, near);
  }
  writeComponent(world, ids, VisibleRange, options);
}
