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
  /** Billboards that wait for a slot, within one tick. Their CENTRE is relative to their own position. */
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

/** Makes room for `more` clusters at once. Growing has every record uploaded again, so it goes by large steps. */
export function reserveClusters(clusters: Clusters, more: number): void {
  const needed = clusters.regions.length - clusters.free.length + more;
  if (needed <= clusters.counts.length) return;
  const size = Math.ceil(Math.max(needed * 1.1, clusters.counts.length * 1.25)) + 4;
  growStaticRecords(clusters.members, size * CLUSTER_SIZE);
  clusters.spheres = grown(clusters.spheres, size * 4);
  clusters.counts = grown(clusters.counts, size);
}

/** Returns the first of `count` new places in the lobby. */
export function reserveLobby(clusters: Clusters, count: number): number {
  const first = clusters.waiting;
  clusters.waiting += count;
  if (clusters.waiting > clusters.lobby.ids.length)
    growStaticRecords(clusters.lobby, Math.max(clusters.waiting, first * 2));
  return first;
}

export function openCluster(clusters: Clusters, region: Region): number {
  reserveClusters(clusters, 1);
  const cluster = clusters.free.pop() ?? clusters.regions.length;
  clusters.regions[cluster] = region;
  clusters.members.count = clusters.regions.length * CLUSTER_SIZE;
  region.clusters.push(cluster);
  return cluster;
}

/** Moves the cluster's members to the lobby, adds their places there to its region's arrivals, and frees it. */
export function closeCluster(clusters: Clusters, cluster: number): void {
  const { members, lobby, spheres } = clusters;
  const slots = new Int32Array(clusters.counts[cluster]);
  for (let slot = cluster * CLUSTER_SIZE, nth = 0; nth < slots.length; slot++)
    if (members.ids[slot]) slots[nth++] = slot;
  const places = countFrom(reserveLobby(clusters, slots.length), slots.length, new Int32Array(slots.length));
  copyRecords(members, slots, lobby, places, slots.length);
  for (let nth = 0; nth < slots.length; nth++) {
    copyPosition(members, slots[nth], lobby, places[nth], spheres, cluster, -1);
    clusters.regions[cluster].arrivals.push(places[nth]);
    emptySlot(clusters, slots[nth]);
  }
  clusters.free.push(cluster);
}

/** Gives a free slot to the billboard at a place in the lobby. Its position must lie inside the cluster's sphere. */
export function fillSlots(clusters: Clusters, places: Int32Array, slots: Int32Array, count: number): void {
  const { members, lobby, spheres } = clusters;
  copyRecords(lobby, places, members, slots, count);
  for (let nth = 0; nth < count; nth++) {
    const slot = slots[nth];
    copyPosition(lobby, places[nth], members, slot, spheres, clusterOf(slot), 1);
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

/** Also makes the copy's CENTRE relative to the cluster's, or with a `sign` of −1 to its own position again. */
// biome-ignore format: a long list
function copyPosition(from: StaticRecords, source: number, to: StaticRecords, target: number, spheres: Float64Array, cluster: number, sign: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const coordinate = (to.positions[target * POSITION + axis] = from.positions[source * POSITION + axis]);
    to.records[target * RECORD + CENTRE + axis] += sign * Math.fround(coordinate - spheres[cluster * 4 + axis]);
  }
  to.positions[target * POSITION + 3] = from.positions[source * POSITION + 3];
  to.radii[target] = from.radii[source];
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
