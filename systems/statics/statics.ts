import type { EntityId } from 'bitecs';
import { DRAWN, STATIC } from '../../components/ecs/entity-flags.ts';
import { createIdSet, type IdSet } from '../../components/ecs/id-set.ts';
import type { FrameId } from '../../components/resources/frames.ts';
import type { TickContext } from '../billboard/place.ts';
import { CHUNK, clearQuads, createQuads, HIDDEN, type Quads } from '../view/quads.ts';
import { createView, type View } from '../view/view.ts';
import { dropEmptyKinds, type Kind, type Kinds, kindOf, type Measure, MIXED } from './buckets.ts';
import {
  type Clusters,
  clusterOf,
  createClusters,
  emptySlot,
  squaredDistanceTo,
  writeSlot,
} from './clusters.ts';
import { measureQuad } from './measure.ts';
import { emptyRegion, fillHoles, isWorn, repack } from './pack.ts';
import { type Region, regionFor, removeRegion } from './regions.ts';
import { writeRestRecords } from './rest-records.ts';

/** A world's Static billboards, by kind, then region, then cluster. */
export interface Statics {
  count: number;
  kinds: Kinds;
  clusters: Clusters;
  /** By entity: how its draw group differs from its kind's first, as bits. Empty until one does. */
  groupChanges: Uint8Array;
  /** Every frame that a member has shown. */
  frames: Set<FrameId>;
  /** Regions that gained or lost members in this tick. */
  changed: Set<Region>;
  /** Regions that are worth repacking soon, and those that can wait for a tick without changes. */
  worn: Set<Region>;
  untidy: Set<Region>;
  /** Working space: for `visitQuads`, for `placeMembers`, and the last two for `writeRestRecords`. */
  scratch: Quads;
  gathered: IdSet;
  moves: Float32Array;
  anyView: View;
}

/** A smaller region gives its members to its neighbours. */
const MIN_REGION_SIZE = 128;

/** Told about a Static billboard that can't be clustered: it has a bad number, or neither bounds nor a range. */
type Refuse = (eid: EntityId, isBad: boolean) => void;

export function createStatics(capacity: number): Statics {
  return {
    count: 0,
    kinds: { list: [], last: undefined },
    clusters: createClusters(capacity),
    groupChanges: new Uint8Array(0),
    frames: new Set(),
    changed: new Set(),
    worn: new Set(),
    untidy: new Set(),
    scratch: createQuads(),
    gathered: createIdSet(),
    moves: new Float32Array(CHUNK * 3),
    anyView: createView(0),
  };
}

/** Brings the clusters up to date with the `changed` entities, at a cost in proportion to their number. */
export function updateStatics(
  statics: Statics,
  changed: EntityId[],
  context: TickContext,
  refuse: Refuse,
): void {
  const { chunk } = context;
  for (const eid of changed) {
    if ((context.flags[eid] & (DRAWN | STATIC)) === (DRAWN | STATIC)) chunk.ids[chunk.count++] = eid;
    else leave(statics, eid);
    if (chunk.count === CHUNK) admit(statics, context, refuse);
  }
  if (chunk.count > 0) admit(statics, context, refuse);
  if (statics.changed.size > 0) settle(statics, context);

  // In members. Repacking can wait, so it is spread over ticks.
  let budget = 500 + changed.length;
  for (const region of statics.worn.size > 0 || changed.length > 0 ? statics.worn : statics.untidy) {
    if (budget < 0) break;
    budget -= region.count;
    statics.worn.delete(region);
    statics.untidy.delete(region);
    repack(statics.clusters, region, context.stores.Transform);
  }
}

function leave(statics: Statics, eid: EntityId): void {
  const slot = statics.clusters.slots[eid] - 1;
  if (slot < 0) return;
  const region = statics.clusters.regions[clusterOf(slot)];
  emptySlot(statics.clusters, slot);
  region.count--;
  statics.count--;
  statics.changed.add(region);
}

function send(statics: Statics, eid: EntityId, kind: Kind, context: TickContext): void {
  const region = regionFor(kind, eid, context.stores.Transform);
  if (region.arrivals.push(eid) === 1) statics.changed.add(region);
}

/** Finds a place for each entity in the chunk. */
function admit(statics: Statics, context: TickContext, refuse: Refuse): void {
  const { clusters } = statics;
  const { chunk } = context;
  const { x, y, z } = context.stores.Transform;
  const { frame } = context.stores.Billboard;
  const measure: Measure = { group: 0, reach: 0.5, swing: 0.5, range: Infinity, steady: true };
  writeRestRecords(context, statics.anyView, statics.moves);
  let lastFrame = -1;
  const isInside = (spheres: Float64Array, sphere: number, eid: EntityId): boolean =>
    Math.sqrt(squaredDistanceTo(spheres, sphere, x[eid], y[eid], z[eid])) <= spheres[sphere * 4 + 3];

  for (let index = 0; index < chunk.count; index++) {
    const eid = chunk.ids[index];
    measureQuad(measure, chunk, index, context);
    if (
      measure.group === HIDDEN ||
      !(Math.min(measure.reach, measure.range) < Infinity && measure.range >= 0)
    ) {
      leave(statics, eid);
      refuse(eid, measure.group === HIDDEN);
      continue;
    }

    if (frame[eid] !== lastFrame) statics.frames.add((lastFrame = frame[eid]));

    const slot = clusters.slots[eid] - 1;
    const cluster = clusterOf(slot);
    const region = slot < 0 ? undefined : clusters.regions[cluster];
    const kind = kindOf(statics.kinds, eid, measure, context, region?.kind);
    if (kind.group === MIXED && statics.groupChanges.length === 0)
      statics.groupChanges = new Uint8Array(clusters.slots.length);
    if (statics.groupChanges.length > 0) statics.groupChanges[eid] = measure.group ^ kind.firstGroup;
    if (
      region?.kind === kind &&
      isInside(clusters.spheres, cluster, eid) &&
      isInside(region.sphere, 0, eid)
    ) {
      writeSlot(clusters, slot, x[eid], y[eid], z[eid]);
    } else {
      leave(statics, eid);
      send(statics, eid, kind, context);
      statics.count++;
    }
  }
  clearQuads(chunk);
}

/** Gives every arrival a slot. */
function settle(statics: Statics, context: TickContext): void {
  const { clusters, changed } = statics;
  const orphans: [Kind, EntityId[]][] = [];
  for (const region of changed) {
    if (region.count + region.arrivals.length >= (region.parent ? MIN_REGION_SIZE : 1)) continue;
    orphans.push([region.kind, emptyRegion(clusters, region)]);
    removeRegion(region);
    for (const set of [changed, statics.worn, statics.untidy]) set.delete(region);
  }
  for (const [kind, ids] of orphans) for (const eid of ids) send(statics, eid, kind, context);
  if (orphans.length > 0) dropEmptyKinds(statics.kinds);

  for (const region of changed) {
    (region.arrivals.length <= region.count / 2 ? fillHoles : repack)(
      clusters,
      region,
      context.stores.Transform,
    );
    keepIf(statics.worn, region, isWorn(region));
    keepIf(statics.untidy, region, region.wear > region.clusters.length / 16);
  }
  changed.clear();
}

const keepIf = (set: Set<Region>, region: Region, kept: boolean): unknown =>
  kept ? set.add(region) : set.delete(region);
