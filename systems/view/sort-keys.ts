import { MOST_DRIFT, sortDistance } from './far-field.ts';
import { RECORD } from './record.ts';
import { CLUSTER_SIZE, POSITION, RADIUS } from './static-records.ts';
import type { View } from './view.ts';

const radiusOf = ({ clusters }: View, index: number): number => clusters.records[index * RECORD + RADIUS];

/** Whether the view's cluster at `index` lies wholly in the far field, however far the eye has drifted. */
export const isInFarField = (view: View, index: number): boolean =>
  view.clusters.sortKeys[index] - radiusOf(view, index) > view.far.from * (1 + 2 * MOST_DRIFT);

const isShortOfFarField = (view: View, index: number): boolean =>
  view.clusters.sortKeys[index] + radiusOf(view, index) < view.far.from * (1 - 2 * MOST_DRIFT);

/** Writes the sort key of each slot of the view's cluster at `index`, from `keys[first]` on, as it would be if it moved. */
export function writeSortKeys(keys: Float32Array, first: number, view: View, index: number): void {
  const { eye, back, far } = view;
  const { positions } = view.statics;
  const start = view.clusters.ids[index] * CLUSTER_SIZE * POSITION;
  if (view.sortByDepth) writeDepths(keys, first, positions, start, eye, back);
  else if (isShortOfFarField(view, index)) writeDistances(keys, first, positions, start, eye);
  else if (isInFarField(view, index)) writeDistances(keys, first, positions, start, far.eye);
  else {
    for (let member = 0, at = start; member < CLUSTER_SIZE; member++, at += POSITION) {
      const distance = sortDistance(eye, far, positions[at], positions[at + 1], positions[at + 2]);
      keys[first + member] = distance - positions[at + 3];
    }
  }
}

// biome-ignore format: one vector per line
function writeDistances(keys: Float32Array, first: number, positions: Float64Array, start: number, eye: Float64Array): void {
  const eyeX = eye[0], eyeY = eye[1], eyeZ = eye[2];
  for (let member = 0, at = start; member < CLUSTER_SIZE; member++, at += POSITION) {
    const x = positions[at] - eyeX, y = positions[at + 1] - eyeY, z = positions[at + 2] - eyeZ;
    keys[first + member] = Math.sqrt(x * x + y * y + z * z) - positions[at + 3];
  }
}

// biome-ignore format: one vector per line
function writeDepths(keys: Float32Array, first: number, positions: Float64Array, start: number, eye: Float64Array, back: Float64Array): void {
  for (let member = 0, at = start; member < CLUSTER_SIZE; member++, at += POSITION) {
    const x = positions[at] - eye[0], y = positions[at + 1] - eye[1], z = positions[at + 2] - eye[2];
    keys[first + member] = -(x * back[0] + y * back[1] + z * back[2]) - positions[at + 3];
  }
}
