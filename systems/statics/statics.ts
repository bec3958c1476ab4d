import type { EntityId } from 'bitecs';
import { writesDepth } from '../view/batch-key.ts';
import { clusterOf, createStaticRecords, POSITION } from '../view/static-records.ts';
import { type Bucket, bucketFor, type Profile } from './buckets.ts';
import { type Clusters, createClusters, emptySlot, holds } from './clusters.ts';
import { fillHoles, fillSlot } from './fill-holes.ts';
import { emptyRegion, findTwin, needsRepacking, repack } from './pack.ts';
import { type Region, regionFor, removeRegion } from './regions.ts';

/** Keeps a world's Static records in order: by bucket, then region, then cluster. It knows nothing of the stores. */
export interface Statics {
  count: number;
  buckets: Bucket[];
  /** The last one used, which is usually right again. */
  lastBucket: Bucket | undefined;
  clusters: Clusters;
  /** Regions that gained or lost members in this tick. */
  changed: Set<Region>;
  /** Regions that are worth repacking soon, and those that can wait for a tick without changes. */
  fragmented: Set<Region>;
  untidy: Set<Region>;
}

/** A smaller region gives its members to its neighbours. */
const MIN_REGION_SIZE = 128;
/** The members that any tick may repack, besides one for each of its changes. */
const REPACK_BUDGET = 500;
/** A lobby for more than this is given back after its tick. */
const KEPT_LOBBY = 2 ** 14;

export const createStatics = (capacity: number): Statics => ({
  count: 0,
  buckets: [],
  lastBucket: undefined,
  clusters: createClusters(capacity),
  changed: new Set(),
  fragmented: new Set(),
  untidy: new Set(),
});

/** It does nothing to an entity that has no slot. */
export function removeStatic(statics: Statics, eid: EntityId): void {
  const slot = statics.clusters.slots[eid] - 1;
  if (slot < 0) return;
  const region = statics.clusters.regions[clusterOf(slot)];
  emptySlot(statics.clusters, slot);
  region.count--;
  statics.count--;
  statics.changed.add(region);
}

/** Takes in the new or changed billboard at a place in the lobby. It may wait there until `settleStatics`. */
export function putStatic(statics: Statics, place: number, profile: Profile): void {
  const { clusters } = statics;
  const { ids, positions } = clusters.lobby;
  const slot = clusters.slots[ids[place]] - 1;
  const region = slot < 0 ? undefined : clusters.regions[clusterOf(slot)];
  const bucket = bucketFor(statics.buckets, profile, region?.bucket ?? statics.lastBucket);
  statics.lastBucket = bucket;
  if (region?.bucket === bucket && canStay(clusters, region, slot, positions, place * POSITION)) {
    emptySlot(clusters, slot);
    fillSlot(clusters, place, slot);
  } else {
    removeStatic(statics, ids[place]);
    send(statics, place, bucket);
    statics.count++;
  }
}

/** A solid one that has moved, or changed its bias, may have to be ordered among others at its spot. */
function canStay(
  { spheres, members }: Clusters,
  region: Region,
  slot: number,
  positions: Float64Array,
  at: number,
): boolean {
  if (!writesDepth(region.bucket.batchKey))
    return holds(spheres, clusterOf(slot), positions, at) && holds(region.sphere, 0, positions, at);
  const old = slot * POSITION;
  return (
    findTwin(members.positions, old, old + POSITION, positions, at) >= 0 &&
    members.positions[old + 3] === positions[at + 3]
  );
}

function send(statics: Statics, place: number, bucket: Bucket): void {
  const { ids, positions } = statics.clusters.lobby;
  const region = regionFor(bucket, positions, place * POSITION, ids[place]);
  if (region.arrivals.push(place) === 1) statics.changed.add(region);
}

/** Gives every arrival a slot, and repacks a few regions, at a cost in proportion to the tick's `changes`. */
export function settleStatics(statics: Statics, changes: number): void {
  const { clusters, changed, fragmented, untidy } = statics;
  if (changed.size > 0) dissolveSmallRegions(statics);
  for (const region of changed) {
    if (region.arrivals.length <= region.count / 2) fillHoles(clusters, region);
    else repack(clusters, region);
    keepIf(fragmented, region, needsRepacking(region));
    keepIf(untidy, region, region.fragmentation > region.clusters.length / 16);
  }
  if (changed.size > 0) changed.clear();

  let budget = REPACK_BUDGET + changes;
  for (const region of fragmented.size > 0 || changes > 0 ? fragmented : untidy) {
    if (budget < 0) break;
    budget -= region.count;
    fragmented.delete(region);
    untidy.delete(region);
    repack(clusters, region);
  }
  clusters.waiting = 0;
  if (clusters.lobby.ids.length > KEPT_LOBBY) clusters.lobby = createStaticRecords();
}

function dissolveSmallRegions(statics: Statics): void {
  const { clusters, changed } = statics;
  const homeless: [Bucket, number[]][] = [];
  for (const region of changed) {
    if (region.count + region.arrivals.length >= (region.parent ? MIN_REGION_SIZE : 1)) continue;
    homeless.push([region.bucket, emptyRegion(clusters, region)]);
    removeRegion(region);
    for (const set of [changed, statics.fragmented, statics.untidy]) set.delete(region);
  }
  if (homeless.length === 0) return;
  for (const [bucket, places] of homeless) for (const place of places) send(statics, place, bucket);
  statics.buckets = statics.buckets.filter((bucket) => bucket.root);
  statics.lastBucket = undefined;
}

const keepIf = (set: Set<Region>, region: Region, kept: boolean): unknown =>
  kept ? set.add(region) : set.delete(region);
