import { showsImage } from './batch-key.ts';
import { windGrowth } from './material-parts.ts';
import { clearQuads, createQuads, type Quads } from './quads.ts';
import { CENTRE, copyRecords, countFrom, FRAME, HAS_MATERIAL, RECORD, RIGHT, STYLE, UP } from './record.ts';
import { expandSlimQuad, HEIGHT, SLIM, WIDTH } from './slim-quads.ts';
import { writeSortKeys } from './sort-keys.ts';
import {
  ACROSS,
  ALONG,
  CLUSTER_SIZE,
  FIRST_ROTATION,
  firstFrameOf,
  MARGIN,
  POSITION,
  RADIUS,
  TRAITS,
  TURNS,
} from './static-records.ts';
import { isOutside, type View } from './view.ts';

/** Takes a ball, relative to the eye, and its batch key. */
export type Wanted = (x: number, y: number, z: number, radius: number, batchKey: number) => boolean;

/** Shows `visit` every quad of the view, a list at a time, but for slim ones and clusters whose balls are not `wanted`. */
export function visitQuads(view: View, visit: (quads: Quads) => void, wanted: Wanted = () => true): void {
  visit(view.quads);
  if (view.slim.count > 0) visitSlim(view, visit, wanted);
  if (view.clusters.count > 0) visitClusters(view, visit, wanted);
}

function visitSlim({ slim, rotations, wind }: View, visit: (quads: Quads) => void, wanted: Wanted): void {
  const { records, batchKeys, count } = slim;
  const some = createQuads(CLUSTER_SIZE);
  for (let index = 0, at = 0; index < count; index++, at += SLIM) {
    let radius = (Math.abs(records[at + WIDTH]) + Math.abs(records[at + HEIGHT])) / 2;
    if (records[at + STYLE] >= HAS_MATERIAL) radius *= windGrowth(slim.parts.material, index, wind.strength);
    if (
      !wanted(
        records[at + CENTRE],
        records[at + CENTRE + 1],
        records[at + CENTRE + 2],
        radius,
        batchKeys[index],
      )
    )
      continue;
    expandSlimQuad(some, slim, index, rotations);
    if (some.count < CLUSTER_SIZE) continue;
    visit(some);
    clearQuads(some);
  }
  visit(some);
}

function visitClusters(view: View, visit: (quads: Quads) => void, wanted: Wanted): void {
  const { records, sortKeys, batchKeys, count } = view.clusters;
  const isWanted = (index: number, at = index * RECORD): boolean =>
    wanted(
      records[at + CENTRE],
      records[at + CENTRE + 1],
      records[at + CENTRE + 2],
      records[at + RADIUS],
      batchKeys[index],
    );
  const chosen: number[] = [];
  for (let index = 0; index < count; index++) if (isWanted(index)) chosen.push(index);

  const members = createQuads(CLUSTER_SIZE);
  const [slots, places] = [
    new Int32Array(CLUSTER_SIZE),
    countFrom(0, CLUSTER_SIZE, new Int32Array(CLUSTER_SIZE)),
  ];
  // Nearest first, and asked again, since what one cluster shows can make those behind it unwanted.
  for (const index of chosen.sort((a, b) => sortKeys[a] - sortKeys[b])) {
    if (!isWanted(index)) continue;
    clearQuads(members);
    members.count = listSlotsInView(slots, view, index);
    copyRecords(view.statics, slots, members, places, members.count);
    placeMembers(members, slots, view, index);
    visit(members);
  }
}

/** Writes the slots of the view's cluster at `index` whose quads may show, and returns their number. */
// biome-ignore format: one vector per line
export function listSlotsInView(
  slots: Int32Array,
  { statics, clusters, eye, planes }: View,
  index: number,
): number {
  const { ids, positions, offsets } = statics;
  const ball = clusters.records.subarray(index * RECORD);
  const isCrossing = isOutside(planes, ball[CENTRE], ball[CENTRE + 1], ball[CENTRE + 2], -ball[RADIUS]);
  let count = 0;
  for (let slot = clusters.ids[index] * CLUSTER_SIZE, end = slot + CLUSTER_SIZE; slot < end; slot++) {
    if (ids[slot] === 0) continue;
    const at = slot * POSITION;
    if (!isCrossing || !isOutside(planes, positions[at] - eye[0], positions[at + 1] - eye[1], positions[at + 2] - eye[2], offsets[at + 3] + ball[MARGIN]))
      slots[count++] = slot;
  }
  return count;
}

/** Makes quads of the Static records in `members`, as shaders/quad.glsl does. `index` is their cluster's in the view. */
function placeMembers(members: Quads, slots: Int32Array, view: View, index: number): void {
  const { records, sortKeys } = members;
  const cluster = view.clusters.records.subarray(index * RECORD);
  const [rotations, firstRotation] = [view.rotations.records, cluster[FIRST_ROTATION]];
  const firstFrame = firstFrameOf(cluster[TRAITS]);
  writeSortKeys(sortKeys, 0, view, index);
  members.layers.fill(view.clusters.layers[index]);

  for (let nth = 0, at = 0; nth < members.count; nth++, at += RECORD) {
    const member = slots[nth] % CLUSTER_SIZE;
    sortKeys[nth] = sortKeys[member];
    for (let axis = 0; axis < 3; axis++) records[at + CENTRE + axis] += cluster[CENTRE + axis];
    if (firstFrame >= 0 && showsImage(members.batchKeys[nth]))
      records[at + FRAME] = view.frames[firstFrame + member];
    if (!(cluster[TRAITS] & TURNS)) continue;
    if (firstRotation < 0) rotate(records, at, cluster, 0);
    else rotate(records, at, rotations, (firstRotation + member) * RECORD);
  }
}

// biome-ignore format: one vector per line
function rotate(records: Float32Array, at: number, rotations: Float32Array, from: number): void {
  const rightX = records[at + RIGHT], rightY = records[at + RIGHT + 1], across = records[at + ACROSS];
  const upX = records[at + UP], upY = records[at + UP + 1], along = records[at + ALONG];
  for (let axis = 0; axis < 3; axis++) {
    const right = rotations[from + RIGHT + axis], up = rotations[from + UP + axis];
    records[at + RIGHT + axis] = right * rightX + up * rightY;
    records[at + UP + axis] = right * upX + up * upY;
    records[at + CENTRE + axis] += right * across + up * along;
  }
}
