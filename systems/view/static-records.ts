import { grown } from '../../components/ecs/grown.ts';
import {
  COLOR,
  createRecords,
  FRAME,
  growRecords,
  RECORD,
  type Records,
  RIGHT,
  SOFTNESS,
  STYLE,
  UP,
} from './record.ts';

/** Slots per cluster. It is also the number of quads in one instance of a draw. */
export const CLUSTER_SIZE = 64;
/** Its logarithm, as a plain number, which the build writes into the loops. */
export const CLUSTER_BITS = 6;
export const clusterOf = (slot: number): number => slot >> CLUSTER_BITS;

/**
 * A Static record is a quad's record without its rotation. It lies in the xy plane, and its CENTRE is relative to its
 * cluster's. These two hold the offset from the pivot to the centre, which turns with it. A `Facing.None` quad needs no rotation.
 */
export const ACROSS = RIGHT + 2;
export const ALONG = UP + 2;

/** A cluster in `View.clusters` is laid out as a quad: RIGHT and UP are its rotation, and these take the other places. */
export const NUMBER = FRAME;
/** TURNS unless its facing is `None`. If its members are animated, also `animatedBy` their block. */
export const TRAITS = SOFTNESS;
export const TURNS = 1;
export const ANIMATED = 2;
/** Where its members' own rotations start in `View.rotations`, or −1 if they share the cluster's. */
export const FIRST_ROTATION = STYLE;
/** Of the ball that holds its members' quads. */
export const RADIUS = COLOR;
/** 1 if its members needn't be sorted: they are solid, and no two can lie in one plane. */
export const STAYS_WHOLE = COLOR + 1;
/** What the wind, and sizes in pixels, may add to a member's radius in this view. */
export const MARGIN = COLOR + 2;
/** At least half the width of any member's quad. */
export const SWING = COLOR + 3;

export const staysWhole = ({ records }: Records, index: number): boolean =>
  records[index * RECORD + STAYS_WHOLE] !== 0;

/** What a cluster adds to its TRAITS when its frames are this block of `View.frames`. */
export const animatedBy = (block: number): number => ANIMATED * (1 + block);

/** Where the frames of a cluster with these TRAITS start in `View.frames`. Negative if it isn't animated. */
export const firstFrameOf = (traits: number): number => (Math.floor(traits / ANIMATED) - 1) * CLUSTER_SIZE;

/** Numbers per slot in `positions` and in `offsets`. */
export const POSITION = 4;

/** The Static billboards of a world by slot, as of the last tick. An empty slot has the id 0 and no opacity. */
export interface StaticRecords extends Records {
  /** Slots from here on have never been used. */
  count: number;
  /** x, y and z in the world, and then the sort bias. */
  positions: Float64Array;
  /** x, y and z of the part of CENTRE that is the billboard's own, and then how far its quad can get from its position. */
  offsets: Float32Array;
  /** Counts ticks. */
  version: number;
  /** The version in which any slot last changed. */
  changedIn: number;
  /** The version in which each slot, and any slot of each cluster, last changed. */
  slotVersions: Uint32Array;
  clusterVersions: Uint32Array;
}

export const createStaticRecords = (): StaticRecords => ({
  ...createRecords(0),
  count: 0,
  positions: new Float64Array(0),
  offsets: new Float32Array(0),
  version: 0,
  changedIn: 0,
  slotVersions: new Uint32Array(0),
  clusterVersions: new Uint32Array(0),
});

export function growStaticRecords(statics: StaticRecords, slots: number): void {
  growRecords(statics, slots);
  statics.positions = grown(statics.positions, slots * POSITION);
  statics.offsets = grown(statics.offsets, slots * POSITION);
  statics.slotVersions = grown(statics.slotVersions, slots);
  statics.clusterVersions = grown(statics.clusterVersions, Math.ceil(slots / CLUSTER_SIZE));
}

export function markSlotChanged(statics: StaticRecords, slot: number): void {
  statics.slotVersions[slot] = statics.clusterVersions[clusterOf(slot)] = statics.changedIn = statics.version;
}

/** Reports runs of slots that hold all that changed after `version`. Runs less than `gap` apart are joined. */
export function forEachChangedRun(
  { slotVersions, clusterVersions }: StaticRecords,
  version: number,
  gap: number,
  report: (first: number, end: number) => void,
): void {
  let first = 0;
  let end = 0;
  for (let cluster = 0; cluster < clusterVersions.length; cluster++) {
    if (clusterVersions[cluster] <= version) continue;
    for (let slot = cluster * CLUSTER_SIZE; clusterOf(slot) === cluster; slot++) {
      if (slotVersions[slot] <= version) continue;
      if (end === 0) first = slot;
      else if (slot - end >= gap) {
        report(first, end);
        first = slot;
      }
      end = slot + 1;
    }
  }
  if (end > 0) report(first, end);
}
