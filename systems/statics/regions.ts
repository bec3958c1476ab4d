import type { EntityId } from 'bitecs';
import type { TransformStore } from '../../components/transform.ts';
import type { Kind } from './buckets.ts';

/** A part of space with a dozen or so clusters. It is the most that a change ever has to repack. */
export interface Region {
  kind: Kind;
  parent: Split | undefined;
  clusters: number[];
  /** x, y, z and the radius that holds every member's position. */
  sphere: Float64Array;
  count: number;
  /** Billboards that were sent here in this tick and have no slot yet. */
  arrivals: EntityId[];
  /** Its clusters' mean radius when they were packed. */
  packedRadius: number;
  /** By how many clusters' worth of area the clusters have spread since they were packed. */
  wear: number;
}

/** The tree above the regions only says where a new billboard goes. Culling never walks it. */
export interface Split {
  parent: Split | undefined;
  axis: number;
  plane: number;
  low: Region | Split;
  high: Region | Split;
}

function createRegion(kind: Kind): Region {
  const region = {
    kind,
    parent: undefined,
    clusters: [],
    sphere: new Float64Array(4),
    count: 0,
    arrivals: [],
    packedRadius: 0,
    wear: 0,
  };
  kind.regions.push(region);
  return region;
}

export function regionFor(kind: Kind, eid: EntityId, { x, y, z }: TransformStore): Region {
  kind.root ??= createRegion(kind);
  let node = kind.root;
  for (let depth = 0; 'axis' in node; depth++) {
    const value = (node.axis === 0 ? x : node.axis === 1 ? y : z)[eid];
    // Billboards at one spot are dealt to both sides, or the tree would grow into a chain.
    node = value < node.plane || (value === node.plane && (eid >> depth) & 1) ? node.low : node.high;
  }
  return node;
}

function replaceNode(kind: Kind, old: Region | Split, node: Region | Split): void {
  const { parent } = old;
  node.parent = parent;
  if (parent) parent[parent.low === old ? 'low' : 'high'] = node;
  else kind.root = node;
}

/** The region keeps the low side. Returns a new one for the high side. */
export function splitRegion(region: Region, axis: number, plane: number): Region {
  const high = createRegion(region.kind);
  const split = { parent: undefined, axis, plane, low: region, high };
  replaceNode(region.kind, region, split);
  region.parent = high.parent = split;
  return high;
}

/** Its space goes to its neighbours. */
export function removeRegion(region: Region): void {
  const { kind, parent } = region;
  kind.regions.splice(kind.regions.indexOf(region), 1);
  if (parent) replaceNode(kind, parent, parent.low === region ? parent.high : parent.low);
  else kind.root = undefined;
}
