import type { EntityId } from 'bitecs';
import { grown } from '../../components/ecs/grown.ts';
import { type IdSet, setMember } from '../../components/ecs/id-set.ts';
import type { TransformStore } from '../../components/transform.ts';
import type { Region } from './regions.ts';

/** Slots per cluster. It is also the number of quads in one instance of a draw. */
export const CLUSTER_SIZE = 64;
/** A fresh cluster has a few holes, so that most arrivals find one nearby. */
export const PACKED_SIZE = 60;

/** Small groups of Static billboards that lie close together and are culled, and far away turned, as one. */
export interface Clusters {
  /** The entity in each slot; 0 is a hole. Slot numbers are also places in the GPU's table of records. */
  members: Int32Array;
  /** By entity: its slot + 1, or 0. */
  slots: Int32Array;
  /** x, y, z and the radius that holds the members' positions. Records are relative to the centre. */
  spheres: Float64Array;
  /**
   * By slot: x, y and z from the centre, in steps of the cluster's `units`. The stores lie in id order, so
   * sorting from them would miss the cache three times per billboard; float64 here would take twice the memory.
   */
  offsets: Int32Array;
  units: Float64Array;
  counts: Uint8Array;
  /** Which slots are filled, 16 to a word. The shader reads this, so a removal needs no upload. */
  masks: Uint32Array;
  /** Per renderer: the slots whose records have changed since its last upload. */
  unsentSlots: Set<IdSet>;
  regions: Region[];
  free: number[];
  /** The number of clusters past which the arrays are made longer, well before they are full. */
  growsAfter: number;
}

export function createClusters(capacity: number): Clusters {
  return {
    members: new Int32Array(0),
    slots: new Int32Array(capacity),
    spheres: new Float64Array(0),
    offsets: new Int32Array(0),
    units: new Float64Array(0),
    counts: new Uint8Array(0),
    masks: new Uint32Array(0),
    unsentSlots: new Set(),
    regions: [],
    free: [],
    growsAfter: 0,
  };
}

/** Makes room for `more` clusters at once, which spares a large planting many copies. */
export function reserveClusters(clusters: Clusters, more: number): void {
  const needed = clusters.regions.length - clusters.free.length + more;
  if (needed <= clusters.growsAfter) return;
  // Room to spare gives renderers time to fill a larger table. But that table is the largest cost of a Static
  // billboard, so a world that is planted to its capacity at once gets little.
  const base = Math.max(needed, clusters.counts.length);
  const least = base * (clusters.growsAfter > 0 ? 0.1 : 0.02);
  const spare = 16 + Math.max(least, Math.min(base / 3, clusters.slots.length / PACKED_SIZE - base));
  const size = Math.ceil((base + spare) / 16) * 16;
  clusters.growsAfter = base + spare / 3;
  clusters.members = grown(clusters.members, size * CLUSTER_SIZE);
  clusters.spheres = grown(clusters.spheres, size * 4);
  clusters.offsets = grown(clusters.offsets, size * CLUSTER_SIZE * 3);
  clusters.units = grown(clusters.units, size);
  clusters.counts = grown(clusters.counts, size);
  clusters.masks = grown(clusters.masks, size * 4);
}

export function openCluster(clusters: Clusters, region: Region): number {
  reserveClusters(clusters, 1);
  const cluster = clusters.free.pop() ?? clusters.regions.length;
  clusters.regions[cluster] = region;
  region.clusters.push(cluster);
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
}

/** Notes that the slot's member is new or has changed. Its position must lie inside the cluster's sphere. */
export function writeSlot(clusters: Clusters, slot: number, x: number, y: number, z: number): void {
  const { spheres, offsets } = clusters;
  const cluster = clusterOf(slot);
  const perUnit = 1 / clusters.units[cluster];
  offsets[slot * 3] = (x - spheres[cluster * 4]) * perUnit;
  offsets[slot * 3 + 1] = (y - spheres[cluster * 4 + 1]) * perUnit;
  offsets[slot * 3 + 2] = (z - spheres[cluster * 4 + 2]) * perUnit;
  for (const unsent of clusters.unsentSlots) setMember(unsent, slot, true);
}

/** Call it when the cluster's radius has changed. It leaves room to grow, since new units mean new offsets. */
export function fitUnits(clusters: Clusters, cluster: number, { x, y, z }: TransformStore): void {
  const radius = clusters.spheres[cluster * 4 + 3];
  if (clusters.counts[cluster] > 0 && radius < clusters.units[cluster] * (2 ** 31 - 2)) return;
  clusters.units[cluster] = Math.max(radius, clusters.regions[cluster].packedRadius) / 2 ** 30 + 1e-30;
  for (
    let slot = cluster * CLUSTER_SIZE;
    clusters.counts[cluster] > 0 && clusterOf(slot) === cluster;
    slot++
  ) {
    const eid = clusters.members[slot];
    if (eid !== 0) writeSlot(clusters, slot, x[eid], y[eid], z[eid]);
  }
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
