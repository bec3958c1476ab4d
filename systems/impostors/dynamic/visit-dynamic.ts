import { MIXED, sourceOf } from '../../view/batch-key.ts';
import { CENTRE, PART_WIDTHS, RECORD, type Records, usePart } from '../../view/record.ts';
import { animatedBy, CLUSTER_SIZE, TRAITS } from '../../view/static-records.ts';
import { reserveFrames, type View } from '../../view/view.ts';
import { listSlotsInView } from '../../view/visit-quads.ts';
import { DYNAMIC } from '../model/pose.ts';

/** Where some impostors' records are, and where their tiles' ids go. */
export interface Dynamics {
  list: Records;
  /** What their centres are relative to, as seen from the eye. */
  origin: Float64Array;
  tileIds: Float32Array;
}

/** Takes an impostor's index in the `list`, and its place in `tileIds`. */
type Visit = (dynamics: Dynamics, index: number, place: number) => void;

/** dynamic.vert.glsl hides a quad that has this. */
const NO_TILE = -1;

/** Shows `visit` each dynamic impostor of the view. */
export function visitDynamic(view: View, visit: Visit): void {
  const { quads } = view;
  let own: Dynamics | undefined;
  for (let index = 0; index < quads.count; index++) {
    if (sourceOf(quads.batchKeys[index]) !== DYNAMIC) continue;
    own ??= { list: quads, origin: new Float64Array(3), tileIds: usePart(quads, 'tile') };
    visit(own, index, index * PART_WIDTHS.tile);
  }
  visitMembers(view, visit);
}

/** A Static impostor keeps its record, and gets its tile from `View.frames`, as a flipbook gets its frame. */
function visitMembers(view: View, visit: Visit): void {
  const { clusters, statics } = view;
  const chosen: number[] = [];
  for (let index = 0; index < clusters.count; index++) if (isDynamic(view, index)) chosen.push(index);
  if (chosen.length === 0) return;
  const end = reserveFrames(view, chosen.length);
  const members = {
    list: statics,
    origin: new Float64Array(3),
    tileIds: view.frames.fill(NO_TILE, view.frameCount, end),
  };
  const slots = new Int32Array(CLUSTER_SIZE);

  for (const index of chosen) {
    const at = index * RECORD;
    clusters.records[at + TRAITS] += animatedBy(view.frameCount / CLUSTER_SIZE);
    for (let axis = 0; axis < 3; axis++) members.origin[axis] = clusters.records[at + CENTRE + axis];
    for (let nth = 0, count = listSlotsInView(slots, view, index); nth < count; nth++)
      visit(members, slots[nth], view.frameCount + (slots[nth] % CLUSTER_SIZE));
    view.frameCount += CLUSTER_SIZE;
  }
}

/** Impostors in one cluster may differ in their batch keys, but never in their source. */
function isDynamic({ clusters, statics }: View, index: number): boolean {
  if (clusters.batchKeys[index] !== MIXED) return sourceOf(clusters.batchKeys[index]) === DYNAMIC;
  const first = clusters.ids[index] * CLUSTER_SIZE;
  const member = statics.ids.subarray(first, first + CLUSTER_SIZE).findIndex(Boolean);
  return member >= 0 && sourceOf(statics.batchKeys[first + member]) === DYNAMIC;
}
