import { writesDepth } from '../view/batch-key.ts';
import { CLUSTER_SIZE, POSITION } from '../view/static-records.ts';
import { type Clusters, fillSlots, holds, openCluster, PACKED_SIZE, squaredDistance } from './clusters.ts';
import { findTwin } from './pack.ts';
import type { Region } from './regions.ts';

/** How much wider than a freshly packed one a cluster may get to take in an arrival. */
const MAX_STRETCH = 2;

const onePlace = /* @__PURE__ */ new Int32Array(1);
const oneSlot = /* @__PURE__ */ new Int32Array(1);

/** Puts arrivals in clusters nearby. It stops at a solid one that joins another at its spot, which takes repacking. */
export function fillHoles(clusters: Clusters, region: Region): void {
  const { positions } = clusters.lobby;
  const { arrivals, sphere, bucket } = region;
  const isSolid = writesDepth(bucket.batchKey) && !bucket.dependsOnView;
  while (arrivals.length > 0) {
    const at = arrivals[arrivals.length - 1] * POSITION;
    if (isSolid && hasTwin(clusters, region, positions, at)) return;
    const cluster = stretchCluster(clusters, region, positions, at);
    fillSlot(clusters, arrivals.pop() as number, clusters.members.ids.indexOf(0, cluster * CLUSTER_SIZE));
    sphere[3] = Math.max(sphere[3], Math.sqrt(squaredDistance(sphere, 0, positions, at)));
    region.count++;
  }
}

export function fillSlot(clusters: Clusters, place: number, slot: number): void {
  onePlace[0] = place;
  oneSlot[0] = slot;
  fillSlots(clusters, onePlace, oneSlot, 1);
}

function hasTwin({ spheres, members }: Clusters, region: Region, spot: Float64Array, at: number): boolean {
  for (const cluster of region.clusters) {
    if (!holds(spheres, cluster, spot, at)) continue;
    const end = (cluster + 1) * CLUSTER_SIZE * POSITION;
    for (
      let from = end - CLUSTER_SIZE * POSITION;
      (from = findTwin(members.positions, from, end, spot, at)) >= 0;
      from += POSITION
    )
      if (members.ids[from / POSITION]) return true;
  }
  return false;
}

/** Makes the nearest cluster that has a hole reach the point, and returns it. If none is near, it opens one. */
function stretchCluster(clusters: Clusters, region: Region, points: Float64Array, at: number): number {
  const { spheres, counts } = clusters;
  let nearest = -1;
  let least = Infinity;
  for (const cluster of region.clusters) {
    const squared = squaredDistance(spheres, cluster, points, at);
    if (counts[cluster] === CLUSTER_SIZE || squared >= least) continue;
    nearest = cluster;
    least = squared;
  }
  const radius = nearest < 0 ? 0 : spheres[nearest * 4 + 3];
  if (Math.sqrt(least) <= radius) return nearest;
  // Arrivals that are scattered far and wide must not get a cluster each.
  const isRoomy = region.clusters.length * PACKED_SIZE > 2 * region.count && nearest >= 0;
  if (least > (MAX_STRETCH * region.packedRadius) ** 2 && !isRoomy) {
    nearest = openCluster(clusters, region);
    clusters.spheres.set([points[at], points[at + 1], points[at + 2], 0], nearest * 4);
  } else {
    region.fragmentation += (least - radius * radius) / region.packedRadius ** 2;
    spheres[nearest * 4 + 3] = Math.sqrt(least);
  }
  return nearest;
}
