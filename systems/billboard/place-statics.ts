import { Facing } from '../../components/billboard.ts';
import { clearIdSet, createIdSet, listMembers, setMember } from '../../components/ecs/id-set.ts';
import { type Bucket, turnsTowardEye } from '../statics/buckets.ts';
import type { Clusters } from '../statics/clusters.ts';
import { marginOf, type Sight, selectClusters } from '../statics/select.ts';
import { AS_IF_MOVING, ONE_ROTATION, OWN_ROTATIONS } from '../statics/sharing.ts';
import type { Statics } from '../statics/statics.ts';
import { showsImage, writesDepth } from '../view/batch-key.ts';
import type { Quads } from '../view/quads.ts';
import { CENTRE } from '../view/record.ts';
import {
  animatedBy,
  CLUSTER_SIZE,
  FIRST_ROTATION,
  MARGIN,
  NUMBER,
  POSITION,
  RADIUS,
  STAYS_WHOLE,
  SWING,
  TRAITS,
  TURNS,
} from '../view/static-records.ts';
import type { View } from '../view/view.ts';
import { CHUNK, flushChunk, recordAt } from './chunk.ts';
import { TURN } from './matrices.ts';
import { placeQuads } from './place-quads.ts';
import type { TickContext } from './tick-context.ts';

/** Up to this many, their members' fields are few enough to stay in the cache in any order. */
const FEW_CLUSTERS = 32;

/** Adds the Static billboards to the active view, a cluster at a time where it can. Returns how many those clusters have. */
export function placeStatics(context: TickContext, { buckets, clusters }: Statics): number {
  const { view, pixelSize } = context.activeView;
  for (const bucket of buckets) {
    if (!(bucket.layers & view.layers) || (view.shadowsFor && !bucket.castsShadow)) continue;
    const detailDistance = detailDistanceOf(bucket, context);
    const sight = { view, detailDistance, pixelSize: bucket.pixels && pixelSize() };
    const byWay = selectClusters(clusters, bucket, sight);
    const isAnimated =
      (bucket.features & context.features.animating) !== 0 && showsImage(bucket.founder.batchKey);
    for (const way of [ONE_ROTATION, OWN_ROTATIONS]) {
      const starts = {
        rotation: way === OWN_ROTATIONS ? view.rotations.count : -1,
        block: isAnimated ? view.frameCount / CLUSTER_SIZE : -1,
      };
      const chosen = isAnimated ? context.listFrames(view, byWay[way], byWay[AS_IF_MOVING]) : byWay[way];
      listClusters(context, clusters, bucket, sight, chosen, starts);
      if (way === OWN_ROTATIONS) listRotations(context, bucket, chosen);
    }
    if (byWay[AS_IF_MOVING].length > 0)
      placeQuads(context, membersOf(view, byWay[AS_IF_MOVING]), bucket.features);
  }
  let members = 0;
  for (let index = 0; index < view.clusters.count; index++)
    members += clusters.counts[view.clusters.ids[index]];
  return members;
}

/** Within this distance of the eye, the bucket's members depend on the view. */
function detailDistanceOf({ dependsOnView, features, radius }: Bucket, context: TickContext): number {
  if (dependsOnView) return Infinity;
  let distance = 0;
  for (const { flag, dependsOnView: within } of context.features.list) {
    if (features & flag && typeof within === 'function')
      distance = Math.max(distance, within(context.activeView.view, radius));
  }
  return distance;
}

/** Solid quads that each face the eye can't lie in one plane, where their order would show. Nor can models. */
function canStayWhole({ batchKey, facing }: Bucket, { faced, shadowsFor }: View): boolean {
  if (shadowsFor) return true;
  const facesEye = turnsTowardEye(facing) || (!showsImage(batchKey) && facing !== Facing.None);
  return writesDepth(batchKey) && facesEye && !faced.orthographic;
}

/** Where the first cluster's own rotations and its block of frames lie in the view, or −1 for none. */
interface Starts {
  rotation: number;
  block: number;
}

// biome-ignore format: one vector per line
function listClusters(context: TickContext, { spheres }: Clusters, bucket: Bucket, sight: Sight, chosen: number[], { rotation: firstRotation, block: firstBlock }: Starts): void {
  const { chunk } = context;
  const { ids, records, batchKeys, layers } = chunk;
  const { view, eye } = context.activeView;
  const turns = bucket.facing === Facing.None ? 0 : TURNS;
  const swing = turns ? bucket.swing : bucket.radius, whole = +canStayWhole(bucket, view);
  const eyeX = eye[0], eyeY = eye[1], eyeZ = eye[2];
  for (let first = 0; first < chosen.length; first += CHUNK) {
    chunk.count = Math.min(chosen.length - first, CHUNK);
    for (let index = 0, count = chunk.count | 0; index < count; index++) {
      const cluster = chosen[first + index], at = recordAt(index), from = cluster * 4;
      ids[index] = records[at + NUMBER] = cluster;
      const x = spheres[from] - eyeX, y = spheres[from + 1] - eyeY, z = spheres[from + 2] - eyeZ;
      const margin = marginOf(bucket, sight, x, y, z, spheres[from + 3]);
      records[at + CENTRE] = x; records[at + CENTRE + 1] = y; records[at + CENTRE + 2] = z;
      records[at + RADIUS] = spheres[from + 3] + bucket.radius + margin;
      records[at + MARGIN] = margin;
      records[at + SWING] = swing;
      records[at + TRAITS] = firstBlock < 0 ? turns : turns + animatedBy(firstBlock + first + index);
      records[at + STAYS_WHOLE] = whole;
      records[at + FIRST_ROTATION] = firstRotation < 0 ? -1 : firstRotation + (first + index) * CLUSTER_SIZE;
    }
    batchKeys.fill(bucket.batchKey);
    layers.fill(bucket.layers);
    chunk.blendModes = whole ? 0 : bucket.blendModes;
    turnAndFlush(context, bucket, view.clusters);
  }
}

// biome-ignore format: one vector per line
function listRotations(context: TickContext, bucket: Bucket, chosen: number[]): void {
  const { chunk } = context;
  const { records } = chunk;
  const { view, eye } = context.activeView;
  const { positions } = view.statics;
  const eyeX = eye[0], eyeY = eye[1], eyeZ = eye[2];
  for (const cluster of chosen) {
    for (let from = cluster * CLUSTER_SIZE * POSITION, index = chunk.count | 0, end = index + CLUSTER_SIZE; index < end; index++, from += POSITION) {
      const at = recordAt(index) + CENTRE;
      records[at] = positions[from] - eyeX; records[at + 1] = positions[from + 1] - eyeY; records[at + 2] = positions[from + 2] - eyeZ;
    }
    chunk.count += CLUSTER_SIZE;
    if (chunk.count === CHUNK) turnAndFlush(context, bucket, view.rotations);
  }
  if (chunk.count > 0) turnAndFlush(context, bucket, view.rotations);
}

/** The chunk's positions turn as the bucket's billboards would, by the billboards' own code. */
function turnAndFlush(context: TickContext, bucket: Bucket, quads: Quads): void {
  context.writeMatrices(TURN, bucket);
  flushChunk(context.chunk, quads);
}

const gathered = /* @__PURE__ */ createIdSet();

/** Many are listed by rising id, which reads the stores in order. */
function membersOf({ statics }: View, chosen: number[]): Int32Array {
  const few: number[] = [];
  const areMany = chosen.length > FEW_CLUSTERS;
  if (areMany) clearIdSet(gathered);
  for (const cluster of chosen) {
    for (let slot = cluster * CLUSTER_SIZE; slot < (cluster + 1) * CLUSTER_SIZE; slot++) {
      const eid = statics.ids[slot];
      if (eid === 0) continue;
      if (areMany) setMember(gathered, eid, true);
      else few.push(eid);
    }
  }
  return areMany ? listMembers(gathered) : new Int32Array(few);
}
