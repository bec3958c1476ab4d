import type { EntityId, World } from 'bitecs';
import { getResource } from '../../components/ecs/world-state.ts';
import type { Quads } from '../view/quads.ts';
import type { View } from '../view/view.ts';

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
   * far it gets without the feature. Static billboards with neither this nor a range cost as much as moving ones.
   */
  reach?(eid: EntityId, reach: number): number;
  /** The distance from the eye past which the entity is hidden. */
  range?(eid: EntityId): number;
  /** It never moves or enlarges a quad, so billboards can be culled before it runs. */
  keepsBounds?: boolean;
  /** The quad stands for a body as deep as it is wide, and is culled as a ball. */
  round?: boolean;
}

/** How far a Static billboard gets from its position, the distance past which it hides, and whether it can share a rotation. */
export interface Bounds {
  reach: number;
  range: number;
  steady: boolean;
}

/** Each asks those of a world's features that apply. */
export interface AllFeatures {
  /** In stage order, each with its bit in the entity flags. */
  list: { feature: Feature; flag: number }[];
  /** Lets each edit the quads of the entities that have it. With no view, only the steady ones do. */
  adjust(chunk: Quads, view?: View): void;
  /** Whether any of `ids[first..end)` has a feature that can move or enlarge its quad. */
  anyRoams(ids: Int32Array, first: number, end: number): boolean;
  /** Hides the finished quads that lie outside the view. */
  cullShaped(chunk: Quads, view: View): void;
  widen(bounds: Bounds, eid: EntityId): void;
  steadyBeyond(present: number, view: View, reach: number, group: number): number;
}

export interface Features {
  /** Steps that run at the start of every tick, before any camera is read. */
  beforeTick: (() => void)[];
  /** Steps that run once every camera has its quads. */
  afterTick: (() => void)[];
  /** The flags of the features that are `round`, and of those that don't say `keepsBounds`. */
  roundTraits: number;
  roamingTraits: number;
  /** The first feature brings these, so that a bundle with none leaves them out. */
  all?: AllFeatures;
}

const createFeatures = (): Features => ({
  beforeTick: [],
  afterTick: [],
  roundTraits: 0,
  roamingTraits: 0,
});

export const getFeatures = (world: World): Features => getResource(world, createFeatures);
