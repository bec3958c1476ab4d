import { type View, watchingEye } from '../view/view.ts';
import type { Bucket } from './buckets.ts';
import { type Clusters, squaredDistance } from './clusters.ts';
import { createJudge, ONE_ROTATION } from './sharing.ts';

const OUTSIDE = 0;
const CROSSING = 1;
const INSIDE = 2;

/** How a view bears on a bucket. */
export interface Sight {
  view: View;
  /** World units per CSS pixel, per unit of clip-space w. */
  pixelSize: number;
  /** Clusters that come nearer to the eye than this must be placed as if they moved. */
  detailDistance: number;
}

/** Returns the bucket's clusters that are in view, in one list for each way of drawing that `sharing.ts` knows. */
export function selectClusters({ spheres }: Clusters, bucket: Bucket, sight: Sight): number[][] {
  const judge = createJudge(bucket, sight.view, sight.detailDistance);
  const byWay: number[][] = [[], [], []];
  for (const region of bucket.regions) {
    const overlap = overlapOf(region.sphere, 0, bucket, sight);
    if (overlap === OUTSIDE) continue;
    // Three times its radius holds any of its clusters' centres, and is more than any of their radii.
    const isFar = judge(region.sphere, 0, 3) === ONE_ROTATION;
    for (const cluster of region.clusters) {
      if (overlap === CROSSING && overlapOf(spheres, cluster, bucket, sight) === OUTSIDE) continue;
      byWay[isFar ? ONE_ROTATION : judge(spheres, cluster, 1)].push(cluster);
    }
  }
  return byWay;
}

/** What the wind, and sizes in pixels, add to the bucket's radius within a ball that is relative to the eye. */
// biome-ignore format: a long list
export function marginOf(bucket: Bucket, { view, pixelSize }: Sight, x: number, y: number, z: number, radius: number): number {
  const { clipFromEye: clip, wSlope, wind } = view;
  const swayed = bucket.sway * wind.strength;
  if (bucket.pixels === 0) return bucket.radius * swayed;
  const farthestW = Math.abs(clip[3] * x + clip[7] * y + clip[11] * z + clip[15]) + wSlope * radius;
  return bucket.radius * swayed + bucket.pixels * pixelSize * farthestW * (1 + swayed);
}

/** Says where the quads of a sphere's members lie. */
// biome-ignore format: one vector per line
function overlapOf(spheres: Float64Array, sphere: number, bucket: Bucket, sight: Sight): number {
  const { view } = sight, { eye, planes } = view;
  const x = spheres[sphere * 4] - eye[0], y = spheres[sphere * 4 + 1] - eye[1], z = spheres[sphere * 4 + 2] - eye[2];
  const radius = spheres[sphere * 4 + 3];
  const extent = radius + bucket.radius + marginOf(bucket, sight, x, y, z, radius);
  let overlap = INSIDE;
  for (let plane = 0; plane < 24; plane += 4) {
    const height = planes[plane] * x + planes[plane + 1] * y + planes[plane + 2] * z + planes[plane + 3];
    if (height < -extent) return OUTSIDE;
    if (height < extent) overlap = CROSSING;
  }
  if (bucket.range === Infinity) return overlap;
  return Math.sqrt(squaredDistance(spheres, sphere, watchingEye(view), 0)) - radius > bucket.range ? OUTSIDE : CROSSING;
}
