import { Facing } from '../../components/billboard.ts';
import { CHUNK, placeVisible, type Scene } from '../billboard/place.ts';
import { COLOR, FRAME, type Quads, RECORD, reserveQuads, SOFTNESS, STYLE } from '../billboard/quads.ts';
import type { View } from '../billboard/view.ts';
import { CLUSTER_SIZE } from './clusters.ts';
import type { Kind } from './kinds.ts';
import { AS_IF_MOVING, createJudge, OWN_ROTATIONS } from './sharing.ts';
import { turnStandIns } from './stand-ins.ts';
import type { Statics } from './statics.ts';

/** A cluster's record is laid out as a quad's, with these in the other places. shaders/quad.glsl reads it. */
const NUMBER = FRAME;
const TURNS = STYLE;
/** Where its members' own rotations start, or −1. */
const FIRST_ROTATION = SOFTNESS;
const MASK = COLOR;

const OUTSIDE = 0;
const CROSSING = 1;
const INSIDE = 2;

/**
 * Culls whole clusters, and lists in `view.shared` those that can be drawn from their records at rest. Members of
 * the others get a matrix each, in `view.quads`. Returns how many billboards the listed clusters have.
 */
export function selectStatics(statics: Statics, scene: Scene, view: View): number {
  let members = 0;
  for (const kind of statics.kinds.list) {
    if (!(kind.layers & view.layers)) continue;
    const first = view.shared.count;
    members += selectClusters(statics, kind, scene, view);
    turnClusters(statics, kind, first, scene, view);
  }
  return members;
}

function selectClusters(statics: Statics, kind: Kind, scene: Scene, view: View): number {
  const { spheres, counts, masks } = statics.clusters;
  const { shared } = view;
  const judge = createJudge(kind, scene, view);
  const sphere = new Float64Array(4);
  const turns = +(kind.facing !== Facing.None);
  let members = 0;

  for (const region of kind.regions) {
    const overlap = locate(sphere, region.sphere, 0, kind, view, true);
    if (overlap === OUTSIDE) continue;
    const { clusters } = region;
    reserveQuads(shared, shared.count + clusters.length);
    const { ids, groups, records } = shared;
    for (let nth = 0; nth < clusters.length; nth++) {
      const cluster = clusters[nth];
      if (locate(sphere, spheres, cluster, kind, view, overlap === CROSSING) === OUTSIDE) continue;
      const way = judge(sphere);
      if (way === AS_IF_MOVING) {
        placeMembers(view.quads, statics, cluster, scene, view);
        continue;
      }
      const at = shared.count * RECORD;
      ids[shared.count] = cluster;
      groups[shared.count++] = kind.group;
      records[at + NUMBER] = cluster;
      records[at + TURNS] = turns;
      records[at + FIRST_ROTATION] =
        way === OWN_ROTATIONS ? turnMembers(statics, cluster, kind, scene, view) : -1;
      for (let word = 0; word < 4; word++) records[at + MASK + word] = masks[cluster * 4 + word];
      members += counts[cluster];
    }
  }
  return members;
}

/** Copies a sphere to `out`, relative to the eye, and says where its members' quads lie. */
function locate(
  out: Float64Array,
  spheres: Float64Array,
  index: number,
  kind: Kind,
  view: View,
  test: boolean,
): number {
  const { eye } = view;
  out[0] = spheres[index * 4] - eye[0];
  out[1] = spheres[index * 4 + 1] - eye[1];
  out[2] = spheres[index * 4 + 2] - eye[2];
  out[3] = spheres[index * 4 + 3];
  return test ? overlapOf(out, kind, view) : INSIDE;
}

function overlapOf(sphere: Float64Array, kind: Kind, { planes }: View): number {
  // biome-ignore format: a sphere
  const x = sphere[0], y = sphere[1], z = sphere[2], extent = sphere[3] + kind.reach;
  let overlap = INSIDE;
  for (let plane = 0; plane < 24; plane += 4) {
    const height = planes[plane] * x + planes[plane + 1] * y + planes[plane + 2] * z + planes[plane + 3];
    if (height < -extent) return OUTSIDE;
    if (height < extent) overlap = CROSSING;
  }
  if (kind.range === Infinity) return overlap;
  return Math.sqrt(x * x + y * y + z * z) - extent > kind.range ? OUTSIDE : CROSSING;
}

/** A cluster turns as one billboard of its kind would at its centre. */
function turnClusters(
  { standIns, clusters }: Statics,
  kind: Kind,
  first: number,
  scene: Scene,
  view: View,
): void {
  const { shared } = view;
  const { ids } = shared;
  const { spheres } = clusters;
  const { x, y, z } = standIns.rows;
  for (let start = first; start < shared.count; start += CHUNK) {
    const count = Math.min(CHUNK, shared.count - start);
    for (let row = 0; row < count; row++) {
      const at = ids[start + row] * 4;
      x[row] = spheres[at];
      y[row] = spheres[at + 1];
      z[row] = spheres[at + 2];
    }
    turnStandIns(standIns, count, kind, shared, start, scene, view);
  }
}

/** Appends a rotation for each of the cluster's slots to `view.rotations`, and returns where they start. */
function turnMembers(
  { standIns, clusters }: Statics,
  cluster: number,
  kind: Kind,
  scene: Scene,
  view: View,
): number {
  const { rotations } = view;
  const { spheres, offsets } = clusters;
  const { x, y, z } = standIns.rows;
  const unit = clusters.units[cluster];
  for (let row = 0, at = cluster * CLUSTER_SIZE * 3; row < CLUSTER_SIZE; row++, at += 3) {
    x[row] = spheres[cluster * 4] + offsets[at] * unit;
    y[row] = spheres[cluster * 4 + 1] + offsets[at + 1] * unit;
    z[row] = spheres[cluster * 4 + 2] + offsets[at + 2] * unit;
  }
  const first = rotations.count;
  rotations.count += CLUSTER_SIZE;
  reserveQuads(rotations, rotations.count);
  turnStandIns(standIns, CLUSTER_SIZE, kind, rotations, first, scene, view);
  return first;
}

/** Appends a quad for each member of the cluster that is in view. */
export function placeMembers(
  quads: Quads,
  { clusters, candidates }: Statics,
  cluster: number,
  scene: Scene,
  view: View,
): void {
  let count = 0;
  for (let slot = cluster * CLUSTER_SIZE; slot < (cluster + 1) * CLUSTER_SIZE; slot++) {
    if (clusters.members[slot] !== 0) candidates[count++] = clusters.members[slot];
  }
  placeVisible(quads, candidates, count, scene, view, clusters.regions[cluster].kind.features !== 0);
}
