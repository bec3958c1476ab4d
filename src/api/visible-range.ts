import type { World } from 'bitecs';
import { checkNumber } from '../../components/ecs/checks.ts';
import { registerStore } from '../../components/ecs/store.ts';
import { getResource, getState } from '../../components/ecs/world-state.ts';
import { createVisibleRangeStore, type VisibleRangeStore } from '../../components/visible-range.ts';
import { addFeature } from '../../systems/billboard/features.ts';
import { createVisibleRangeFeature } from '../../systems/visible-range/visible-range.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

export interface VisibleRangeOptions {
  /** It shows from this distance on. */
  near?: number;
  /** It is hidden from this distance on. */
  far?: number;
  /** The width of the band inside each limit over which it fades. */
  fade?: number;
}

interface VisibleRangeStores {
  VisibleRange: VisibleRangeStore;
}

function createVisibleRangeStores(world: World): VisibleRangeStores {
  const VisibleRange = registerStore(world, createVisibleRangeStore(getState(world).capacity));
  addFeature(world, createVisibleRangeFeature(world, VisibleRange));
  return { VisibleRange };
}

export const getVisibleRangeStores = (world: World): VisibleRangeStores =>
  getResource(world, createVisibleRangeStores);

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
