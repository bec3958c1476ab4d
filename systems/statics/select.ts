import { Facing } from '../../components/billboard.ts';
import { orient } from '../billboard/orient.ts';
import { CHUNK, placeVisible, type Scene } from '../billboard/place.ts';
import { CENTRE, COLOR, FRAME, type Quads, RECORD, reserveQuads, STYLE } from '../billboard/quads.ts';
import { distanceOrDepth } from '../billboard/sort-key.ts';
import type { View } from '../billboard/view.ts';
import { CLUSTER_SIZE } from './clusters.ts';
import type { Kind } from './kinds.ts';
import { canShare, createSharing, prepareSharing } from './sharing.ts';
import type { Statics } from './statics.ts';

const OUTSIDE = 0;
const CROSSING = 1;
const INSIDE = 2;

/**
 * Culls whole clusters. Members of near ones get a matrix each, in `view.quads`; far ones get one rotation
 * per cluster, in `view.shared`. Returns how many billboards share.
 */
export function selectStatics(statics: Statics, scene: Scene, view: View): number {
  const { kinds, clusters, candidates } = statics;
  const { quads, shared, clipFromEye } = view;
  const sharing = createSharing();
  const sphere = new Float64Array(4);
  let members = 0;

  for (const kind of kinds.list) {
    if (kind.row >= 0 && !(kinds.stores.Billboard.layers[kind.row] & view.layers)) continue;
    prepareSharing(sharing, kinds, kind, scene, view);
    const firstShared = shared.count;
    const adjusted = kind.features !== 0;
    let waiting = 0;
    for (const region of kind.regions) {
      const overlap = locate(sphere, region.sphere, 0, kind, view, true);
      if (overlap === OUTSIDE) continue;
      reserveQuads(shared, shared.count + region.clusters.length);
      for (const cluster of region.clusters) {
        if (locate(sphere, clusters.spheres, cluster, kind, view, overlap === CROSSING) === OUTSIDE) continue;
        if (canShare(sharing, sphere, clipFromEye)) {
          addShared(statics, cluster, sphere, kind, view);
          members += clusters.counts[cluster];
          continue;
        }
        waiting = listCluster(statics, cluster, waiting);
        if (waiting <= CHUNK - CLUSTER_SIZE) continue;
        placeVisible(quads, candidates, waiting, scene, view, adjusted);
        waiting = 0;
      }
    }
    placeVisible(quads, candidates, waiting, scene, view, adjusted);
    turnClusters(statics, kind, firstShared, view);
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
  const { eye, planes } = view;
  const x = spheres[index * 4] - eye[0];
  const y = spheres[index * 4 + 1] - eye[1];
  const z = spheres[index * 4 + 2] - eye[2];
  const radius = spheres[index * 4 + 3];
  out[0] = x;
  out[1] = y;
  out[2] = z;
  out[3] = radius;
  if (!test) return INSIDE;

  const extent = radius + kind.reach;
  let overlap = INSIDE;
  for (let plane = 0; plane < 24; plane += 4) {
    const height = planes[plane] * x + planes[plane + 1] * y + planes[plane + 2] * z + planes[plane + 3];
    if (height < -extent) return OUTSIDE;
    if (height < extent) overlap = CROSSING;
  }
  if (kind.range === Infinity) return overlap;
  return Math.sqrt(x * x + y * y + z * z) - extent > kind.range ? OUTSIDE : CROSSING;
}

/** A cluster's record is laid out as a quad's, with its number, whether it turns, and its mask in the other places. */
function addShared(
  { clusters, kinds }: Statics,
  cluster: number,
  sphere: Float64Array,
  kind: Kind,
  view: View,
): void {
  const { shared } = view;
  const { records } = shared;
  const index = shared.count++;
  const at = index * RECORD;
  shared.ids[index] = cluster;
  shared.groups[index] = kind.group;
  shared.keys[index] = distanceOrDepth(sphere[0], sphere[1], sphere[2], view.sortByDepth, view.back);
  records[at + FRAME] = cluster;
  records[at + STYLE] = +(kinds.stores.Billboard.facing[kind.row] !== Facing.None);
  for (let part = 0; part < 3; part++) records[at + CENTRE + part] = sphere[part];
  for (let part = 0; part < 4; part++) records[at + COLOR + part] = clusters.masks[cluster * 4 + part];
}

/** A cluster turns as one billboard of its kind would at its centre. */
function turnClusters({ kinds, scratch }: Statics, kind: Kind, first: number, view: View): void {
  const { shared } = view;
  for (let start = first; start < shared.count; start += CHUNK) {
    const count = Math.min(CHUNK, shared.count - start);
    const records = shared.records.subarray(start * RECORD);
    orient({ ...scratch, count, records, ids: scratch.ids.fill(kind.row, 0, count) }, 0, kinds.stores, view);
  }
}

/** Appends the cluster's members to the candidates, and returns the new count. */
function listCluster({ clusters, candidates }: Statics, cluster: number, count: number): number {
  const { members } = clusters;
  let listed = count;
  for (let slot = cluster * CLUSTER_SIZE; slot < (cluster + 1) * CLUSTER_SIZE; slot++) {
    candidates[listed] = members[slot];
    listed += +(members[slot] !== 0);
  }
  return listed;
}

/** Appends a quad for each member of the cluster that is in view. */
export function placeMembers(
  quads: Quads,
  statics: Statics,
  cluster: number,
  scene: Scene,
  view: View,
): void {
  const adjusted = statics.clusters.regions[cluster].kind.features !== 0;
  placeVisible(quads, statics.candidates, listCluster(statics, cluster, 0), scene, view, adjusted);
}
