import type { EntityId, World } from 'bitecs';
import { FIRST_FEATURE, getRoster, trackTrait } from '../../components/roster.ts';
import { getResource } from '../../components/world-state.ts';
import { HIDDEN, type Quads } from './quads.ts';
import type { View } from './view.ts';

/** Features adjust a quad in this order. */
export const Stage = { Image: 0, Size: 1, Stretch: 2, Offset: 3, Depth: 4 } as const;

/** How an optional component joins the tick. Billboards without one never reach any of this. */
export interface Feature {
  component: object;
  stage: (typeof Stage)[keyof typeof Stage];
  /**
   * Returns this view's editor for one quad. It runs between TURN and SHAPE: the record holds the
   * position and, unless an earlier feature has changed them, unit right and up vectors.
   * With no view, it is making a Static record (see `steadyBeyond`): the position is 0, right is +x and up is +y.
   */
  adjuster(quads: Quads, view?: View): (index: number, eid: EntityId) => void;
  /**
   * Says that the feature needs no camera for billboards of this `reach` that are farther than the result,
   * so that Static ones can keep their records on the GPU.
   */
  steadyBeyond?(view: View, reach: number, group: number): number;
  /**
   * For a feature that is not steady: how far from its position a corner can get under any camera, given how
   * far it gets without the feature. Static billboards that have no such bound cost as much as moving ones.
   */
  reach?(eid: EntityId, reach: number): number;
  /** The distance from the eye past which the entity is hidden. */
  range?(eid: EntityId): number;
  /** It never moves or enlarges a quad, so billboards can be culled before it runs. */
  keepsBounds?: boolean;
  /** The quad stands for a body as deep as it is wide, and is culled as a ball. */
  round?: boolean;
}

export interface Features {
  /** In stage order, each with its bit in the roster's traits. */
  list: { feature: Feature; trait: number }[];
  /** Steps that run at the start of every tick, before any camera is read. */
  beforeTick: (() => void)[];
  /** Steps that run once every camera has its quads. */
  afterTick: (() => void)[];
  /** The traits of the features that are `round`, and of those that don't say `keepsBounds`. */
  roundTraits: number;
  roamingTraits: number;
  /** Runs the features among the `present` traits. The first feature brings it, so a bundle with none leaves it out. */
  adjust?: (chunk: Quads, traits: Uint16Array, present: number, view?: View) => void;
}

const createFeatures = (): Features => ({
  list: [],
  beforeTick: [],
  afterTick: [],
  roundTraits: 0,
  roamingTraits: 0,
});

export const getFeatures = (world: World): Features => getResource(world, createFeatures);

/** Call it before any entity has the component. Returns the feature's bit in the roster's traits. */
export function addFeature(world: World, feature: Feature): number {
  const features = getFeatures(world);
  const { list } = features;
  const trait = FIRST_FEATURE << list.length;
  if (trait >= 2 ** (getRoster(world).traits.BYTES_PER_ELEMENT * 8))
    throw new RangeError('Too many features.');
  trackTrait(world, feature.component, trait);
  list.push({ feature, trait });
  if (feature.round) features.roundTraits |= trait;
  if (!feature.keepsBounds) features.roamingTraits |= trait;
  list.sort((a, b) => a.feature.stage - b.feature.stage);
  features.adjust ??= createAdjust(list);
  return trait;
}

function createAdjust(list: Features['list']): Features['adjust'] {
  return (chunk, traits, present, view) => {
    const { ids, groups, count } = chunk;
    for (const { feature, trait } of list) {
      if (!(present & trait) || !(view || feature.steadyBeyond)) continue;
      const adjustQuad = feature.adjuster(chunk, view);
      for (let index = 0; index < count; index++) {
        if (traits[ids[index]] & trait && groups[index] !== HIDDEN) adjustQuad(index, ids[index]);
      }
    }
  };
}
