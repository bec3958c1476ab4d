import type { EntityId } from 'bitecs';
import type { Stores } from '../../components/stores.ts';
import { CLUSTER_SIZE, type Clusters } from '../statics/clusters.ts';
import type { View } from '../view/view.ts';

/**
 * Writes the sort key of each slot of a cluster, from `firstEntry` on. The keys are bit for bit those that the
 * members would have if they moved: where the cluster's compact offsets leave a doubt about how a key rounds
 * to float32, the stores settle it.
 */
// biome-ignore format: one vector per line
export function writeMemberKeys(keys: Float32Array, firstEntry: number, clusters: Clusters, cluster: number, stores: Stores, view: View): void {
  const { offsets, spheres } = clusters;
  const { eye, back } = view;
  const unit = clusters.units[cluster];
  // In the cluster's units, which spares a multiplication per coordinate.
  const centreX = (spheres[cluster * 4] - eye[0]) / unit;
  const centreY = (spheres[cluster * 4 + 1] - eye[1]) / unit;
  const centreZ = (spheres[cluster * 4 + 2] - eye[2]) / unit;
  const doubt = unit * (2 + 4e-15 * (Math.abs(centreX) + Math.abs(centreY) + Math.abs(centreZ)));

  let doubtful = clusters.regions[cluster].kind.biased ? -1 : 0;
  const first = cluster * CLUSTER_SIZE * 3;
  // Choosing inside the loop would cost a quarter more.
  if (view.sortByDepth) {
    for (let member = 0, at = first; member < CLUSTER_SIZE; member++, at += 3)
      doubtful |= writeRounded(keys, firstEntry + member, unit * depthOf(centreX + offsets[at], centreY + offsets[at + 1], centreZ + offsets[at + 2], back), doubt) << member;
  } else {
    for (let member = 0, at = first; member < CLUSTER_SIZE; member++, at += 3)
      doubtful |= writeRounded(keys, firstEntry + member, unit * lengthOf(centreX + offsets[at], centreY + offsets[at + 1], centreZ + offsets[at + 2]), doubt) << member;
  }
  // Members 32 apart share a bit.
  for (; doubtful !== 0; doubtful &= doubtful - 1) {
    for (let member = 31 - Math.clz32(doubtful & -doubtful); member < CLUSTER_SIZE; member += 32)
      writeExactKey(keys, firstEntry + member, clusters.members[cluster * CLUSTER_SIZE + member], stores, view);
  }
}

/** Returns 1 if the key might round another way. */
function writeRounded(keys: Float32Array, entry: number, key: number, doubt: number): number {
  const rounded = Math.fround(key - doubt);
  keys[entry] = rounded;
  return rounded === Math.fround(key + doubt) ? 0 : 1;
}

function writeExactKey(
  keys: Float32Array,
  entry: number,
  eid: EntityId,
  { Transform, BlendMode }: Stores,
  view: View,
): void {
  const { x, y, z } = Transform;
  const { eye, back } = view;
  const key =
    (view.sortByDepth ? depthOf : lengthOf)(x[eid] - eye[0], y[eid] - eye[1], z[eid] - eye[2], back) -
    BlendMode.sortBias[eid];
  // A bad number that was written without `touch` must not reach the sort.
  keys[entry] = Math.abs(key) < 3e38 ? key : 0;
}

const lengthOf = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z);
const depthOf = (x: number, y: number, z: number, back: Float64Array): number =>
  -(x * back[0] + y * back[1] + z * back[2]);

/** Appends an entry to `order` for each of the cluster's filled slots, and returns the new count. */
export function listFilled(
  order: Int32Array,
  listed: number,
  firstEntry: number,
  { masks }: Clusters,
  cluster: number,
): number {
  let count = listed;
  for (let word = 0; word < 4; word++) {
    const mask = masks[cluster * 4 + word];
    for (let bit = 0; bit < 16; bit++) {
      order[count] = firstEntry + word * 16 + bit;
      count += (mask >> bit) & 1;
    }
  }
  return count;
}
