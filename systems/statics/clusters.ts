import type { EntityId } from 'bitecs';
import { grown } from '../billboard/quads.ts';
import type { Region } from './regions.ts';

/** Slots per cluster. It is also the number of quads in one instance of a draw. */
export const CLUSTER_SIZE = 64;

/** Small groups of Static billboards that lie close together and are culled, and far away turned, as one. */
export interface Clusters {
  /** The entity in each slot; 0 is a hole. Slot numbers are also places in the GPU's table of records. */
  members: Int32Array;
  /** By entity: its slot + 1, or 0. */
  slots: Int32Array;
  /** x, y, z and the radius that holds the members' positions. Records are relative to the centre. */
  spheres: Float64Array;
  counts: Uint8Array;
  /** Which slots are filled, 16 to a word. The shader reads this, so a removal needs no upload. */
  masks: Uint16Array;
  /** Goes up whenever a record changes, by 1 if it is only the one in `lastChanged`. */
  versions: Uint32Array;
  lastChanged: Uint8Array;
  regions: Region[];
  free: number[];
}

export function createClusters(capacity: number): Clusters {
  return {
    members: new Int32Array(0),
    slots: new Int32Array(capacity),
    spheres: new Float64Array(0),
    counts: new Uint8Array(0),
    masks: new Uint16Array(0),
    versions: new Uint32Array(0),
    lastChanged: new Uint8Array(0),
    regions: [],
    free: [],
  };
}

export function openCluster(clusters: Clusters, region: Region): number {
  const cluster = clusters.free.pop() ?? clusters.regions.length;
  if (cluster === clusters.counts.length) {
    // Small steps, since the GPU's table, the largest cost of a Static billboard, has the same size.
    const size = Math.ceil((cluster * 1.06 + 64) / 16) * 16;
    clusters.members = grown(clusters.members, size * CLUSTER_SIZE);
    clusters.spheres = grown(clusters.spheres, size * 4);
    clusters.counts = grown(clusters.counts, size);
    clusters.masks = grown(clusters.masks, size * 4);
    clusters.versions = grown(clusters.versions, size);
    clusters.lastChanged = grown(clusters.lastChanged, size);
  }
  clusters.regions[cluster] = region;
  clusters.versions[cluster] += 2;
  return cluster;
}

/** Moves the cluster's members to the end of `into`, and frees it. */
export function closeCluster(clusters: Clusters, cluster: number, into: EntityId[]): void {
  for (let slot = cluster * CLUSTER_SIZE; clusters.counts[cluster] > 0; slot++) {
    if (clusters.members[slot] === 0) continue;
    into.push(clusters.members[slot]);
    emptySlot(clusters, slot);
  }
  clusters.free.push(cluster);
}

export const clusterOf = (slot: number): number => slot >> 6;

export function fillSlot(clusters: Clusters, slot: number, eid: EntityId): void {
  clusters.members[slot] = eid;
  clusters.slots[eid] = slot + 1;
  clusters.counts[clusterOf(slot)]++;
  clusters.masks[slot >> 4] |= 1 << (slot & 15);
  changeSlot(clusters, slot);
}

export function changeSlot(clusters: Clusters, slot: number): void {
  clusters.versions[clusterOf(slot)]++;
  clusters.lastChanged[clusterOf(slot)] = slot % CLUSTER_SIZE;
}

export function emptySlot(clusters: Clusters, slot: number): void {
  clusters.slots[clusters.members[slot]] = 0;
  clusters.members[slot] = 0;
  clusters.counts[clusterOf(slot)]--;
  clusters.masks[slot >> 4] &= ~(1 << (slot & 15));
}

export function squaredDistanceTo(
  spheres: Float64Array,
  sphere: number,
  x: number,
  y: number,
  z: number,
): number {
  const offsetX = x - spheres[sphere * 4];
  const offsetY = y - spheres[sphere * 4 + 1];
  const offsetZ = z - spheres[sphere * 4 + 2];
  return offsetX * offsetX + offsetY * offsetY + offsetZ * offsetZ;
}
