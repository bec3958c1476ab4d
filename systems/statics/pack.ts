import type { EntityId } from 'bitecs';
import type { TransformStore } from '../../components/transform.ts';
import { writesDepth } from '../view/quads.ts';
import {
  CLUSTER_SIZE,
  type Clusters,
  closeCluster,
  fillSlot,
  fitUnits,
  openCluster,
  PACKED_SIZE,
  reserveClusters,
  squaredDistanceTo,
  writeSlot,
} from './clusters.ts';
import { gatherPoints, measureBox, type Points, splitPoints } from './points.ts';
import { type Region, splitRegion } from './regions.ts';

const MAX_REGION_SIZE = 20 * PACKED_SIZE;
/** How much wider than a freshly packed one a cluster may get to take in an arrival. */
const MAX_STRETCH = 2;

interface Job {
  clusters: Clusters;
  points: Points;
  Transform: TransformStore;
}

/** Takes a region's members and arrivals out of it. */
export function emptyRegion(clusters: Clusters, region: Region): EntityId[] {
  const ids = region.arrivals;
  // Highest first, so that they are handed out again in rising order, which the processor reads ahead in.
  for (const cluster of region.clusters.sort((a, b) => b - a)) closeCluster(clusters, cluster, ids);
  Object.assign(region, { clusters: [], arrivals: [], count: 0, wear: 0 });
  return ids;
}

/** Sorts a region's members and arrivals into tight new clusters, and splits the region if they are many. */
export function repack(clusters: Clusters, region: Region, Transform: TransformStore): void {
  const points = gatherPoints(emptyRegion(clusters, region), Transform);
  reserveClusters(clusters, Math.ceil(points.length / 4 / PACKED_SIZE));
  pack({ clusters, points, Transform }, region, 0, points.length / 4);
}

/** Cuts at a whole number of clusters, so that all of them come out equally full. */
function middleOf(first: number, end: number): number {
  const parts = Math.ceil((end - first) / PACKED_SIZE);
  return first + Math.round(((end - first) * (parts >> 1)) / parts);
}

function pack(job: Job, region: Region, first: number, end: number): void {
  const { points } = job;
  if (end - first > MAX_REGION_SIZE) {
    const middle = middleOf(first, end);
    const axis = splitPoints(points, first, middle, end, region.sphere);
    const high = splitRegion(region, axis, points[middle * 4 + axis]);
    pack(job, region, first, middle);
    pack(job, high, middle, end);
  } else {
    packClusters(job, region, first, end);
    fitSphere(region.sphere, points, first, end);
    region.count = end - first;
  }
}

function packClusters(job: Job, region: Region, first: number, end: number): void {
  const { clusters, points, Transform } = job;
  if (end - first > PACKED_SIZE) {
    const middle = middleOf(first, end);
    splitPoints(points, first, middle, end, region.sphere);
    packClusters(job, region, first, middle);
    packClusters(job, region, middle, end);
    return;
  }
  const cluster = openCluster(clusters, region);

  fitSphere(clusters.spheres.subarray(cluster * 4), points, first, end);
  region.packedRadius += (clusters.spheres[cluster * 4 + 3] - region.packedRadius) / region.clusters.length;
  fitUnits(clusters, cluster, Transform);
  // By falling id: of two solid quads at one depth the first drawn shows, and that should be the higher id.
  const start = cluster * CLUSTER_SIZE;
  const order = clusters.members.subarray(start, start + end - first);
  for (let nth = 0; nth < order.length; nth++)
    order[nth] = nth - points[(first + nth) * 4 + 3] * CLUSTER_SIZE;
  order.sort();
  for (let member = 0; member < order.length; member++) {
    const at = (first + (order[member] & (CLUSTER_SIZE - 1))) * 4;
    fillSlot(clusters, start + member, points[at + 3]);
    writeSlot(clusters, start + member, points[at], points[at + 1], points[at + 2]);
  }
}

function fitSphere(sphere: Float64Array, points: Points, first: number, end: number): void {
  measureBox(points, first, end, sphere);
  let most = 0;
  for (let at = first * 4; at < end * 4; at += 4) {
    most = Math.max(most, squaredDistanceTo(sphere, 0, points[at], points[at + 1], points[at + 2]));
  }
  sphere[3] = Math.sqrt(most);
}

/** Puts each arrival in a cluster nearby. */
export function fillHoles(clusters: Clusters, region: Region, Transform: TransformStore): void {
  const { x, y, z } = Transform;
  for (const eid of region.arrivals) {
    const nearest = stretchCluster(clusters, region, x[eid], y[eid], z[eid]);
    fitUnits(clusters, nearest, Transform);
    const slot = clusters.members.indexOf(0, nearest * CLUSTER_SIZE);
    fillSlot(clusters, slot, eid);
    writeSlot(clusters, slot, x[eid], y[eid], z[eid]);
    if (writesDepth(region.kind.group) && hasTwin(clusters, slot)) region.wear = Infinity;
    const { sphere } = region;
    sphere[3] = Math.max(sphere[3], Math.sqrt(squaredDistanceTo(sphere, 0, x[eid], y[eid], z[eid])));
  }
  region.count += region.arrivals.length;
  region.arrivals.length = 0;
}

/** Makes the nearest cluster that has a hole reach the point, and returns it. If none is near, it opens one. */
function stretchCluster(clusters: Clusters, region: Region, x: number, y: number, z: number): number {
  const { spheres, counts } = clusters;
  let nearest = -1;
  let least = Infinity;
  for (const cluster of region.clusters) {
    const squared = squaredDistanceTo(spheres, cluster, x, y, z);
    if (counts[cluster] === CLUSTER_SIZE || squared >= least) continue;
    nearest = cluster;
    least = squared;
  }
  const radius = nearest < 0 ? 0 : spheres[nearest * 4 + 3];
  if (least <= radius * radius) return nearest;
  // Arrivals that are scattered far and wide must not get a cluster each.
  const isRoomy = region.clusters.length * PACKED_SIZE > 2 * region.count && nearest >= 0;
  if (least > (MAX_STRETCH * region.packedRadius) ** 2 && !isRoomy) {
    nearest = openCluster(clusters, region);
    clusters.spheres.set([x, y, z, 0], nearest * 4);
  } else {
    region.wear += (least - radius * radius) / region.packedRadius ** 2;
    spheres[nearest * 4 + 3] = Math.sqrt(least);
  }
  return nearest;
}

/** Whether another member lies at the same spot. Repacking puts such solid quads in their right order. */
function hasTwin({ offsets, members }: Clusters, slot: number): boolean {
  const first = slot - (slot % CLUSTER_SIZE);
  for (let other = first; other < first + CLUSTER_SIZE; other++) {
    let axis = 0;
    while (axis < 3 && offsets[other * 3 + axis] === offsets[slot * 3 + axis]) axis++;
    if (axis === 3 && other !== slot && members[other] !== 0) return true;
  }
  return false;
}

/** Whether repacking would make its clusters much tighter, or fewer, or would split it. */
export function isWorn({ clusters, count, wear }: Region): boolean {
  return wear > clusters.length || count < (clusters.length - 1.5) * PACKED_SIZE || count > MAX_REGION_SIZE;
}
