import { grown } from '../../components/ecs/grown.ts';
import { CENTRE, copyRecords, countFrom, OPACITY, RECORD } from '../view/record.ts';
import {
  CLUSTER_SIZE,
  clusterOf,
  createStaticRecords,
  growStaticRecords,
  markSlotChanged,
  POSITION,
  type StaticRecords,
} from '../view/static-records.ts';
import type { Region } from './regions.ts';

/** A fresh cluster has a few holes, so that most arrivals find one nearby. */
export const PACKED_SIZE = 60;

/** Small groups of Static billboards that lie close together and are culled, and far away turned, as one. */
export interface Clusters {
  /** By slot. */
  members: StaticRecords;
  /** Billboards that wait for a slot, within one tick. */
  lobby: StaticRecords;
  waiting: number;
  /** By entity: its slot + 1, or 0. */
  slots: Int32Array;
  /** By cluster: x, y, z and the radius that holds the members' positions. */
  spheres: Float64Array;
  counts: Uint8Array;
  regions: Region[];
  free: number[];
}

export const createClusters = (capacity: number): Clusters => ({
  members: createStaticRecords(),
  lobby: createStaticRecords(),
  waiting: 0,
  slots: new Int32Array(capacity),
  spheres: new Float64Array(0),
  counts: new Uint8Array(0),
  regions: [],
  free: [],
});

/** Up to this many clusters, uploading them all again takes no time worth saving. */
const FEW = 512;

/** Makes room for `more` clusters at once. */
export function reserveClusters(clusters: Clusters, more: number): void {
  const needed = clusters.regions.length - clusters.free.length + more;
  const { length } = clusters.counts;
  if (needed <= length) return;
  // Growing has every record uploaded again. It goes by quarters, so a world does so last when it is a quarter full.
  const full = (1.1 * clusters.slots.length) / PACKED_SIZE;
  const quarter = length > FEW && needed < full ? full / 4 ** Math.floor(Math.log2(full / needed) / 2) : 0;
  const size = Math.ceil(Math.max(quarter, needed * 1.1, length * 1.25)) + 4;
  growStaticRecords(clusters.members, size * CLUSTER_SIZE);
  clusters.spheres = grown(clusters.spheres, size * 4);
  clusters.counts = grown(clusters.counts, size);
}

/** Makes room for `more` arrivals. */
export function growLobby({ lobby, waiting }: Clusters, more: number): void {
  if (waiting + more > lobby.ids.length) growStaticRecords(lobby, Math.max(waiting + more, waiting * 2));
}

/** Returns the first of `count` new places in the lobby. */
export function reserveLobby(clusters: Clusters, count: number): number {
  growLobby(clusters, count);
  return (clusters.waiting += count) - count;
}

export function openCluster(clusters: Clusters, region: Region): number {
  reserveClusters(clusters, 1);
  const cluster = clusters.free.pop() ?? clusters.regions.length;
  clusters.regions[cluster] = region;
  clusters.members.count = clusters.regions.length * CLUSTER_SIZE;
  region.clusters.push(cluster);
  return cluster;
}

/** Frees the cluster, and moves its members to the lobby. Returns their places there. */
export function closeCluster(clusters: Clusters, cluster: number): Int32Array {
  const { members, lobby } = clusters;
  const slots = new Int32Array(clusters.counts[cluster]);
  for (let slot = cluster * CLUSTER_SIZE, nth = 0; nth < slots.length; slot++)
    if (members.ids[slot]) slots[nth++] = slot;
  const places = countFrom(reserveLobby(clusters, slots.length), slots.length, new Int32Array(slots.length));
  copyRecords(members, slots, lobby, places, slots.length);
  for (let nth = 0; nth < slots.length; nth++) {
    copyPosition(members, slots[nth], lobby, places[nth]);
    emptySlot(clusters, slots[nth]);
  }
  clusters.free.push(cluster);
  return places;
}

/** Moves billboards from places in the lobby to free slots. Each must lie inside its new cluster's sphere. */
export function fillSlots(clusters: Clusters, places: Int32Array, slots: Int32Array, count: number): void {
  const { members, lobby, spheres } = clusters;
  copyRecords(lobby, places, members, slots, count);
  for (let nth = 0; nth < count; nth++) {
    const slot = slots[nth];
    copyPosition(lobby, places[nth], members, slot);
    for (let axis = 0, at = slot * POSITION; axis < 3; axis++, at++)
      members.records[slot * RECORD + CENTRE + axis] =
        members.offsets[at] + Math.fround(members.positions[at] - spheres[clusterOf(slot) * 4 + axis]);
    clusters.slots[members.ids[slot]] = slot + 1;
    clusters.counts[clusterOf(slot)]++;
    markSlotChanged(members, slot);
  }
}

export function emptySlot({ members, slots, counts }: Clusters, slot: number): void {
  slots[members.ids[slot]] = 0;
  members.ids[slot] = members.records[slot * RECORD + OPACITY] = 0;
  counts[clusterOf(slot)]--;
  markSlotChanged(members, slot);
}

function copyPosition(from: StaticRecords, source: number, to: StaticRecords, target: number): void {
  for (let nth = 0; nth < POSITION; nth++) {
    to.positions[target * POSITION + nth] = from.positions[source * POSITION + nth];
    to.offsets[target * POSITION + nth] = from.offsets[source * POSITION + nth];
  }
}

/** From a sphere's centre to the point at `points[at]`. */
export function squaredDistance(
  spheres: Float64Array,
  sphere: number,
  points: Float64Array,
  at: number,
): number {
  const x = points[at] - spheres[sphere * 4];
  const y = points[at + 1] - spheres[sphere * 4 + 1];
  const z = points[at + 2] - spheres[sphere * 4 + 2];
  return x * x + y * y + z * z;
}

export const holds = (spheres: Float64Array, sphere: number, points: Float64Array, at: number): boolean =>
  Math.sqrt(squaredDistance(spheres, sphere, points, at)) <= spheres[sphere * 4 + 3];
