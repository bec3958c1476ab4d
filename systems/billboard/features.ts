import type { EntityId, World } from 'bitecs';
import { FIRST_FEATURE, trackFlag } from '../../components/ecs/entity-flags.ts';
import { getResource } from '../../components/ecs/world-state.ts';
import type { Bounds } from '../statics/buckets.ts';
import type { View } from '../view/view.ts';

export type { Bounds };

/** Every hook runs for the features in this order, whichever a game used first. */
const FEATURE_ORDER = [
  'attachment',
  'label',
  'flipbook',
  // Before impostors, which plan tiles for the quads that are left.
  'declutter',
  'impostor',
  'softness',
  'marker',
  // These two come after those that count on right and up being alike.
  'stretch',
  'directional',
  'visibleRange',
  // It widens the bounds that the others have set.
  'material',
  'light',
] as const;

/** How an optional part joins the tick. Billboards without its component never reach any of it. */
export interface Feature {
  name: (typeof FEATURE_ORDER)[number];
  /** The billboards that `adjust`, `widen` and `dependsOnView` are about. */
  component?: object;
  /** Runs before any camera is read. It may write to the stores. */
  beforeTick?: () => void;
  /**
   * Edits one quad of the context's chunk. The record holds the position, relative to the eye, and unit right and up
   * vectors unless an earlier feature has changed them. Roll, size and pivot are applied afterwards.
   * There is no `view` for a Static record, which is made once for all views: the position is 0, right +x and up +y.
   * So without `dependsOnView` it may only mix right and up, and move the position in world space.
   */
  adjust?: (index: number, eid: EntityId, view: View | undefined) => void;
  /** Materials alone have this. It finishes a chunk of slim quads, and defers those that need more. */
  adjustSlim?: () => void;
  /** Says how far `adjust` can take the quad, under any camera. A feature that never moves or enlarges one needs none. */
  widen?: (bounds: Bounds, eid: EntityId) => void;
  /** With `widen`: says how far past its own radius any of these may reach. Without it, each is measured alone, which is slower. */
  widenAll?: (margin: Bounds, ids: Int32Array) => void;
  /**
   * True has Static billboards placed anew for every view, and `adjust` always gets one. If they need that only from
   * close by, a function gives the distance, for billboards of that radius.
   */
  dependsOnView?: true | ((view: View, radius: number) => number);
  /** Its Static billboards show whichever frame their store holds, without a `touch` and in the same batch. */
  animates?: true;
  /** Whether shadow views take this billboard. One feature answers for all. */
  castsShadow?: (eid: EntityId) => boolean;
  /** Runs once every camera and light has its quads. It may edit them. */
  afterTick?: (views: View[], shadowViews: View[]) => void;
}

export interface Features {
  /** In FEATURE_ORDER, each with its bit in the entity flags. */
  list: (Feature & { flag: number })[];
  /** The flags of those that have `adjust`, that have `widen`, that always depend on the view, and that animate. */
  adjusting: number;
  widening: number;
  viewDependent: number;
  animating: number;
  /** The one that has `adjustSlim`. */
  slim?: Pick<Required<Feature>, 'adjustSlim'> & { flag: number };
  castsShadow: (eid: EntityId) => boolean;
}

const createFeatures = (): Features => ({
  list: [],
  adjusting: 0,
  widening: 0,
  viewDependent: 0,
  animating: 0,
  castsShadow: () => false,
});

export const getFeatures = (world: World): Features => getResource(world, createFeatures);

/** Returns the feature's bit in the entity flags. */
export function addFeature(world: World, feature: Feature): number {
  const features = getFeatures(world);
  const flag = FIRST_FEATURE << FEATURE_ORDER.indexOf(feature.name);
  // A new list, since a hook may add a feature while the tick walks the old one.
  features.list = [...features.list, { ...feature, flag }].sort((a, b) => a.flag - b.flag);
  if (feature.adjust) features.adjusting |= flag;
  if (feature.adjustSlim) features.slim = { adjustSlim: feature.adjustSlim, flag };
  if (feature.widen) features.widening |= flag;
  if (feature.dependsOnView === true) features.viewDependent |= flag;
  if (feature.animates) features.animating |= flag;
  if (feature.castsShadow) features.castsShadow = feature.castsShadow;
  if (feature.component) trackFlag(world, feature.component, flag);
  return flag;
}
