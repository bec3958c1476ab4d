import type { Bucket } from './buckets.ts';
import { heightOf } from './points.ts';

/** A part of space with a dozen or so clusters. It is the most that a change ever has to repack. */
export interface Region {
  bucket: Bucket;
  parent: Split | undefined;
  clusters: number[];
  /** x, y, z and the radius that holds every member's position. */
  sphere: Float64Array;
  count: number;
  /** The places in the lobby of the billboards that were sent here in this tick. */
  arrivals: number[];
  /** Its clusters' mean radius when they were packed. */
  packedRadius: number;
  /** By how many clusters' worth of area the clusters have spread since they were packed. */
  fragmentation: number;
}

/** The tree above the regions only says where a new billboard goes. Culling never walks it. */
export interface Split {
  parent: Split | undefined;
  axis: number;
  plane: number;
  low: Region | Split;
  high: Region | Split;
}

function createRegion(bucket: Bucket): Region {
  const region = {
    bucket,
    parent: undefined,
    clusters: [],
    sphere: new Float64Array(4),
    count: 0,
    arrivals: [],
    packedRadius: 0,
    fragmentation: 0,
  };
  bucket.regions.push(region);
  return region;
}

/** The region for the position at `positions[at]`. `lots` settles which side gets one that lies on a plane. */
export function regionFor(bucket: Bucket, positions: Float64Array, at: number, lots: number): Region {
  bucket.root ??= createRegion(bucket);
  let node = bucket.root;
  for (let depth = 0; 'axis' in node; depth++) {
    const value = heightOf(positions, at, node.axis);
    // A crowd at one spot is dealt to both sides, or the tree would grow into a chain.
    node = value < node.plane || (value === node.plane && (lots >> depth) & 1) ? node.low : node.high;
  }
  return node;
}

function replaceNode(bucket: Bucket, old: Region | Split, node: Region | Split): void {
  const { parent } = old;
  node.parent = parent;
  if (parent) parent[parent.low === old ? 'low' : 'high'] = node;
  else bucket.root = node;
}

/** The region keeps the low side. Returns a new one for the high side. */
export function splitRegion(region: Region, axis: number, plane: number): Region {
  const high = createRegion(region.bucket);
  const split = { parent: undefined, axis, plane, low: region, high };
  replaceNode(region.bucket, region, split);
  region.parent = high.parent = split;
  return high;
}

/** Its space goes to its neighbours. */
export function removeRegion(region: Region): void {
  const { bucket, parent } = region;
  bucket.regions.splice(bucket.regions.indexOf(region), 1);
  if (parent) replaceNode(bucket, parent, parent.low === region ? parent.high : parent.low);
  else bucket.root = undefined;
}
