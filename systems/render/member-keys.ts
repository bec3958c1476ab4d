import type { Stores } from '../../components/world-state.ts';
import type { View } from '../billboard/view.ts';
import { CLUSTER_SIZE, type Clusters } from '../statics/clusters.ts';

/**
 * Appends an entry to `order` for each member of a cluster, writes its sort key, and returns the new count.
 * The keys are bit for bit those that the members would have if they moved: where the cluster's compact
 * offsets leave a doubt about how a key rounds to float32, the stores settle it.
 */
// biome-ignore format: one vector per line
export function listMemberKeys(
  order: Int32Array, listed: number, keys: Float32Array, firstEntry: number,
  clusters: Clusters, cluster: number, { Transform, BlendMode }: Stores, view: View,
): number {
  const { members, offsets, spheres } = clusters;
  const { eye, back, sortByDepth } = view;
  const { biased } = clusters.regions[cluster].kind;
  const unit = clusters.units[cluster];
  const centreX = spheres[cluster * 4] - eye[0], centreY = spheres[cluster * 4 + 1] - eye[1], centreZ = spheres[cluster * 4 + 2] - eye[2];
  const backX = back[0], backY = back[1], backZ = back[2];
  const doubt = 2 * unit + 2e-15 * (Math.abs(centreX) + Math.abs(centreY) + Math.abs(centreZ));

  let count = listed;
  for (let member = 0, slot = cluster * CLUSTER_SIZE; member < CLUSTER_SIZE; member++, slot++) {
    const eid = members[slot];
    if (eid === 0) continue;
    const atX = centreX + offsets[slot * 3] * unit;
    const atY = centreY + offsets[slot * 3 + 1] * unit;
    const atZ = centreZ + offsets[slot * 3 + 2] * unit;
    let key = keyOf(atX, atY, atZ, sortByDepth, backX, backY, backZ);
    if (biased || Math.fround(key - doubt) !== Math.fround(key + doubt)) {
      const { x, y, z } = Transform;
      key = keyOf(x[eid] - eye[0], y[eid] - eye[1], z[eid] - eye[2], sortByDepth, backX, backY, backZ) - BlendMode.sortBias[eid];
      if (!(Math.abs(key) < 3e38)) continue;
    }
    keys[firstEntry + member] = key;
    order[count++] = firstEntry + member;
  }
  return count;
}

const keyOf = (
  x: number,
  y: number,
  z: number,
  byDepth: boolean,
  backX: number,
  backY: number,
  backZ: number,
): number => (byDepth ? -(x * backX + y * backY + z * backZ) : Math.sqrt(x * x + y * y + z * z));
