import { Facing } from '../../components/billboard.ts';
import { SAME_AS_TICKED } from '../../components/ecs/entity-flags.ts';
import { clearIdSet, listMembers, setMember } from '../../components/ecs/id-set.ts';
import { activateView } from '../billboard/active-view.ts';
import { TURN } from '../billboard/matrices.ts';
import { placeVisible, type TickContext } from '../billboard/place.ts';
import { appendChunk, CENTRE, CHUNK, type Quads, RECORD } from '../view/quads.ts';
import type { View } from '../view/view.ts';
import type { Kind } from './buckets.ts';
import { FIRST_ROTATION, MASK, NUMBER, TOWARD_EYE, TURNING, turningOf } from './cluster-record.ts';
import { CLUSTER_SIZE, type Clusters } from './clusters.ts';
import { AS_IF_MOVING, createJudge, ONE_ROTATION } from './sharing.ts';
import type { Statics } from './statics.ts';

/** Up to this many, their members' fields are few enough to stay in the cache in any order. */
const FEW_CLUSTERS = 32;

const OUTSIDE = 0;
const CROSSING = 1;
const INSIDE = 2;

/**
 * Culls whole clusters, and lists in `view.shared` those that can be drawn from their records at rest. Members of
 * the others get a matrix each, in `view.quads`. Returns how many billboards the listed clusters have.
 */
export function selectStatics(statics: Statics, context: TickContext, view: View): number {
  const { counts } = statics.clusters;
  const { shared } = view;
  for (const kind of statics.kinds.list)
    if (kind.layers & view.layers) selectKind(statics, kind, context, view);
  let members = 0;
  for (let index = 0; index < shared.count; index++) members += counts[shared.ids[index]];
  return members;
}

function selectKind(statics: Statics, kind: Kind, context: TickContext, view: View): void {
  const { chunk } = context;
  const judge = createJudge(kind, context, view);
  // A quad that stands for a body has no plane to share with another, however it turns.
  const isBody = (kind.features & context.features.roundTraits) !== 0 && kind.facing !== Facing.None;
  const turning = isBody ? TOWARD_EYE : turningOf(kind.facing);
  const withOwnRotations: number[] = [];
  const asIfMoving: number[] = [];
  const { spheres } = statics.clusters;
  activateView(context.activeView, view);

  for (const region of kind.regions) {
    const overlap = overlapOf(region.sphere, 0, kind, view);
    if (overlap === OUTSIDE) continue;
    // Three times its radius holds any of its clusters' centres, and is more than any of their radii.
    const isFar = judge(region.sphere, 0, 3) === ONE_ROTATION;
    for (const cluster of region.clusters) {
      if (overlap === CROSSING && overlapOf(spheres, cluster, kind, view) === OUTSIDE) continue;
      const way = isFar ? ONE_ROTATION : judge(spheres, cluster, 1);
      if (way === AS_IF_MOVING) {
        asIfMoving.push(cluster);
        continue;
      }
      const firstRotation =
        way === ONE_ROTATION
          ? -1
          : view.rotations.count + (withOwnRotations.push(cluster) - 1) * CLUSTER_SIZE;
      listCluster(chunk, statics.clusters, cluster, view, kind.group, turning, firstRotation);
      if (chunk.count === CHUNK) turnAndAppend(view.shared, kind, context);
    }
  }
  turnAndAppend(view.shared, kind, context);

  for (const cluster of withOwnRotations) {
    listPositions(chunk, statics.clusters, cluster, view);
    if (chunk.count === CHUNK) turnAndAppend(view.rotations, kind, context);
  }
  turnAndAppend(view.rotations, kind, context);
  placeMembers(view.quads, statics, asIfMoving, context, view);
}

/** The chunk's positions turn as billboards of this kind would, by the billboards' own code. */
function turnAndAppend(quads: Quads, kind: Kind, context: TickContext): void {
  context.writeMatrices(TURN, kind);
  appendChunk(quads, context.chunk);
}

/** Says where the quads of a sphere's members lie. */
function overlapOf(spheres: Float64Array, sphere: number, kind: Kind, { eye, planes }: View): number {
  // biome-ignore format: a sphere
  const x = spheres[sphere * 4] - eye[0], y = spheres[sphere * 4 + 1] - eye[1], z = spheres[sphere * 4 + 2] - eye[2];
  const radius = spheres[sphere * 4 + 3];
  const extent = radius + kind.reach;
  let overlap = INSIDE;
  for (let plane = 0; plane < 24; plane += 4) {
    const height = planes[plane] * x + planes[plane + 1] * y + planes[plane + 2] * z + planes[plane + 3];
    if (height < -extent) return OUTSIDE;
    if (height < extent) overlap = CROSSING;
  }
  if (kind.range === Infinity) return overlap;
  return Math.sqrt(x * x + y * y + z * z) - radius > kind.range ? OUTSIDE : CROSSING;
}

/** Appends the cluster's record to the chunk, all but its rotation. */
// biome-ignore format: one vector per line
function listCluster(chunk: Quads, { spheres, masks }: Clusters, cluster: number, { eye }: View, group: number, turning: number, firstRotation: number): void {
  const { records } = chunk;
  const at = chunk.count * RECORD, from = cluster * 4;
  chunk.ids[chunk.count] = records[at + NUMBER] = cluster;
  chunk.groups[chunk.count++] = group;
  records[at + TURNING] = turning;
  records[at + FIRST_ROTATION] = firstRotation;
  records[at + CENTRE] = spheres[from] - eye[0]; records[at + CENTRE + 1] = spheres[from + 1] - eye[1]; records[at + CENTRE + 2] = spheres[from + 2] - eye[2];
  records[at + MASK] = masks[from]; records[at + MASK + 1] = masks[from + 1]; records[at + MASK + 2] = masks[from + 2]; records[at + MASK + 3] = masks[from + 3];
}

/** Appends the position of each of the cluster's slots to the chunk. */
function listPositions(
  chunk: Quads,
  { spheres, offsets, units }: Clusters,
  cluster: number,
  { eye }: View,
): void {
  const { records, count } = chunk;
  const unit = units[cluster];
  for (let axis = 0; axis < 3; axis++) {
    const centre = spheres[cluster * 4 + axis] - eye[axis];
    for (let member = 0; member < CLUSTER_SIZE; member++) {
      records[(count + member) * RECORD + CENTRE + axis] =
        centre + offsets[(cluster * CLUSTER_SIZE + member) * 3 + axis] * unit;
    }
  }
  chunk.count += CLUSTER_SIZE;
}

/** Appends a quad for each member that is in view. The chosen clusters are of one kind. */
export function placeMembers(
  quads: Quads,
  { clusters, gathered }: Statics,
  chosen: number[],
  context: TickContext,
  view: View,
): void {
  if (chosen.length === 0) return;
  const byRisingId = chosen.length > FEW_CLUSTERS;
  const few: number[] = [];
  if (byRisingId) clearIdSet(gathered);
  for (const cluster of chosen) {
    for (let slot = cluster * CLUSTER_SIZE; slot < (cluster + 1) * CLUSTER_SIZE; slot++) {
      const eid = clusters.members[slot];
      // One that was removed since the tick has lost its fields, and would seem to stand at the origin.
      if (!(context.flags[eid] & SAME_AS_TICKED)) continue;
      if (byRisingId) setMember(gathered, eid, true);
      else few.push(eid);
    }
  }
  const candidates = byRisingId ? listMembers(gathered) : new Int32Array(few);
  placeVisible(quads, candidates, context, view, clusters.regions[chosen[0]].kind.features !== 0);
}
