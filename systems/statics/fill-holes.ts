import { writesDepth } from '../view/batch-key.ts';
import { CLUSTER_SIZE, POSITION } from '../view/static-records.ts';
import { type Clusters, fillSlots, holds, openCluster, PACKED_SIZE, squaredDistance } from './clusters.ts';
import { findTwin, repackCluster } from './pack.ts';
import type { Region } from './regions.ts';

/** How much wider than a freshly packed one a cluster may get to take in an arrival. */
const MAX_STRETCH = 2;

const onePlace = /* @__PURE__ */ new Int32Array(1);
const oneSlot = /* @__PURE__ */ new Int32Array(1);

/** Puts a region's arrivals in clusters nearby. A solid one joins any other at its spot, to be drawn in order with it. */
export function fillHoles(clusters: Clusters, region: Region): void {
  const { arrivals, sphere, bucket } = region;
  const isSolid = writesDepth(bucket.batchKey) && !bucket.dependsOnView;
  for (let place: number | undefined; (place = arrivals.pop()) !== undefined; region.count++) {
    const { positions } = clusters.lobby;
    const at = place * POSITION;
    const withTwin = isSolid ? clusterWithTwin(clusters, region, positions, at) : undefined;
    if (withTwin === undefined) {
      const cluster = stretchCluster(clusters, region, positions, at);
      fillSlot(clusters, place, clusters.members.ids.indexOf(0, cluster * CLUSTER_SIZE));
      sphere[3] = Math.max(sphere[3], Math.sqrt(squaredDistance(sphere, 0, positions, at)));
    } else {
      repackCluster(clusters, region, withTwin, place);
    }
  }
}

export function fillSlot(clusters: Clusters, place: number, slot: number): void {
  onePlace[0] = place;
  oneSlot[0] = slot;
  fillSlots(clusters, onePlace, oneSlot, 1);
}

// biome-ignore format: a long list
function clusterWithTwin({ spheres, members }: Clusters, region: Region, spot: Float64Array, at: number): number | undefined {
  return region.clusters.find((cluster) => {
    if (!holds(spheres, cluster, spot, at)) return false;
    const end = (cluster + 1) * CLUSTER_SIZE * POSITION;
    let twin = findTwin(members.positions, cluster * CLUSTER_SIZE * POSITION, end, spot, at);
    // An empty slot keeps its last position.
    while (twin >= 0 && !members.ids[twin / POSITION]) twin = findTwin(members.positions, twin + POSITION, end, spot, at);
    return twin >= 0;
  });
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
