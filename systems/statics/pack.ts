import { CLUSTER_SIZE, POSITION } from '../view/static-records.ts';
import {
  type Clusters,
  closeCluster,
  fillSlots,
  openCluster,
  PACKED_SIZE,
  reserveClusters,
  squaredDistance,
} from './clusters.ts';
import { cutPoints, gatherPoints, measureBox, type Points } from './points.ts';
import { type Region, splitRegion } from './regions.ts';

const MAX_REGION_SIZE = 20 * PACKED_SIZE;

/** Takes a region's members and arrivals out of it, and returns their places in the lobby. */
export function emptyRegion(clusters: Clusters, region: Region): number[] {
  const { arrivals } = region;
  // Highest first, so that they are handed out again in rising order, which the processor reads ahead in.
  for (const cluster of region.clusters.sort((a, b) => b - a))
    arrivals.push(...closeCluster(clusters, cluster));
  Object.assign(region, { clusters: [], arrivals: [], count: 0, fragmentation: 0 });
  return arrivals;
}

/** Sorts a region's members and arrivals into tight new clusters, and splits the region if they are many. */
export function repack(clusters: Clusters, region: Region): void {
  const places = emptyRegion(clusters, region);
  reserveClusters(clusters, Math.ceil(places.length / PACKED_SIZE));
  packRegion(clusters, region, gatherPoints(places, clusters.lobby.positions), 0, places.length);
}

/** Packs one cluster again with the arrival at a place in the lobby, as two clusters if it was full. */
export function repackCluster(clusters: Clusters, region: Region, cluster: number, place: number): void {
  region.clusters.splice(region.clusters.indexOf(cluster), 1);
  const places = [place, ...closeCluster(clusters, cluster)];
  packClusters(clusters, region, gatherPoints(places, clusters.lobby.positions), 0, places.length, 1);
}

/** Whether repacking would make its clusters much tighter, or fewer, or would split it. */
export const needsRepacking = ({ clusters, count, fragmentation }: Region): boolean =>
  fragmentation > clusters.length || count < (clusters.length - 1.5) * PACKED_SIZE || count > MAX_REGION_SIZE;

/** At a whole number of clusters, so that all of them come out equally full. */
function middleOf(first: number, end: number, parts: number): number {
  return first + Math.round(((end - first) * (parts >> 1)) / parts);
}

function packRegion(clusters: Clusters, region: Region, points: Points, first: number, end: number): void {
  const parts = Math.ceil((end - first) / PACKED_SIZE);
  if (end - first > MAX_REGION_SIZE) {
    const { axis, plane, middle } = cutPoints(points, first, middleOf(first, end, parts), end);
    const high = splitRegion(region, axis, plane);
    packRegion(clusters, region, points, first, middle);
    packRegion(clusters, high, points, middle, end);
  } else {
    packClusters(clusters, region, points, first, end, parts);
    fitSphere(region.sphere, points, first, end);
    region.count = end - first;
  }
}

// biome-ignore format: a long list
function packClusters(clusters: Clusters, region: Region, points: Points, first: number, end: number, planned: number): void {
  const parts = Math.max(planned, Math.ceil((end - first) / CLUSTER_SIZE));
  if (parts === 1 || end - first === 1) return packCluster(clusters, region, points, first, end);
  const { middle } = cutPoints(points, first, Math.max(middleOf(first, end, parts), first + 1), end);
  packClusters(clusters, region, points, first, middle, parts >> 1);
  packClusters(clusters, region, points, middle, end, parts - (parts >> 1));
}

function packCluster(clusters: Clusters, region: Region, points: Points, first: number, end: number): void {
  const cluster = openCluster(clusters, region);
  const sphere = clusters.spheres.subarray(cluster * 4);
  fitSphere(sphere, points, first, end);
  region.packedRadius += (sphere[3] - region.packedRadius) / region.clusters.length;

  const { ids, positions } = clusters.lobby;
  const places = new Int32Array(end - first);
  const slots = new Int32Array(end - first);
  for (let nth = 0; nth < places.length; nth++) {
    places[nth] = points[(first + nth) * 4 + 3];
    slots[nth] = cluster * CLUSTER_SIZE + nth;
  }
  // Of two solid quads at one spot the first drawn shows. That should be the one with more bias, or the higher id.
  if (hasTwins(points, first, end))
    places.sort((a, b) => positions[b * POSITION + 3] - positions[a * POSITION + 3] || ids[b] - ids[a]);
  fillSlots(clusters, places, slots, places.length);
}

function hasTwins(points: Points, first: number, end: number): boolean {
  for (let at = first * 4; at < end * 4; at += 4)
    if (findTwin(points, at + 4, end * 4, points, at) >= 0) return true;
  return false;
}

/** Where in `points[from..to)` a point lies at the same spot as the one at `spot[at]`, or −1. */
export function findTwin(points: Points, from: number, to: number, spot: Points, at: number): number {
  const x = spot[at];
  for (let other = from; other < to; other += POSITION)
    if (points[other] === x && points[other + 1] === spot[at + 1] && points[other + 2] === spot[at + 2])
      return other;
  return -1;
}

function fitSphere(sphere: Float64Array, points: Points, first: number, end: number): void {
  measureBox(points, first, end, sphere);
  let most = 0;
  for (let at = first * 4; at < end * 4; at += 4)
    most = Math.max(most, squaredDistance(sphere, 0, points, at));
  sphere[3] = Math.sqrt(most);
}
