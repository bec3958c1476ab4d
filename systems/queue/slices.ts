import { ON_TOP } from '../view/batch-key.ts';
import { sortDistance } from '../view/far-field.ts';
import { CENTRE } from '../view/record.ts';
import { POSITION } from '../view/static-records.ts';
import type { View } from '../view/view.ts';
import { BATCH, type Batches, COUNT, createBatches, FIRST, KEY, pushBatch } from './batches.ts';
import type { DrawList } from './draw-list.ts';
import { firstStaticEntry, slotOf } from './entries.ts';

/** A view's blended batches, cut so that a host can draw its own transparent things in between. */
export interface Slices {
  /** The nth lies behind the nth cut, and the last before them all. Empty ones are left out. */
  between: (Batches | undefined)[];
  onTop?: Batches;
}

/** An entry's depth in front of the eye, less its sort bias. Hosts order by depth, where we order by distance. */
// biome-ignore format: one vector per line
function depthOf(entry: number, view: View): number {
  const { quads, slim, statics: { positions }, eye, back } = view;
  if (entry >= firstStaticEntry(view)) {
    const at = slotOf(entry, view) * POSITION, bias = positions[at + 3];
    const x = positions[at] - eye[0], y = positions[at + 1] - eye[1], z = positions[at + 2] - eye[2];
    if (view.sortByDepth) return -(x * back[0] + y * back[1] + z * back[2]) - bias;
    return (sortDistance(eye, view.far, positions[at], positions[at + 1], positions[at + 2]) - bias) * depthPerDistance(back, x, y, z);
  }
  const isSlim = entry >= quads.count;
  const { records, recordSize, sortKeys } = isSlim ? slim : quads;
  const index = isSlim ? entry - quads.count : entry;
  if (view.sortByDepth) return sortKeys[index];
  const at = index * recordSize + CENTRE;
  return sortKeys[index] * depthPerDistance(back, records[at], records[at + 1], records[at + 2]);
}

/** 0 at the eye itself. */
const depthPerDistance = (back: Float64Array, x: number, y: number, z: number): number =>
  -(x * back[0] + y * back[1] + z * back[2]) / (Math.sqrt(x * x + y * y + z * z) || 1);

/** How many of the falling `cuts` lie behind a depth, or at it. */
function countBehind(cuts: number[], depth: number): number {
  let [low, high] = [0, cuts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (cuts[middle] >= depth) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * `cuts` are depths, the farthest first. Within a slice the order stays as it was. It rearranges the list's order,
 * so call it once per tick, before that is uploaded.
 */
export function sliceBlended({ order, blended, sorter }: DrawList, view: View, cuts: number[]): Slices {
  const slices: Slices = { between: [] };
  const { spare: entries, ranks: sliceAt } = sorter;
  const places = new Int32Array(cuts.length + 1);

  for (let at = 0; at < blended.count * BATCH; at += BATCH) {
    const key = blended.fields[at + KEY];
    const first = blended.fields[at + FIRST];
    const end = first + blended.fields[at + COUNT];
    if (key & ON_TOP || cuts.length === 0) {
      const whole =
        key & ON_TOP ? (slices.onTop ??= createBatches()) : (slices.between[0] ??= createBatches());
      pushBatch(whole, key, first, end, false);
      continue;
    }
    // Each batch is cut within its own range.
    const present: number[] = [];
    for (let place = first; place < end; place++) {
      const slice = (sliceAt[place] = countBehind(cuts, depthOf((entries[place] = order[place]), view)));
      if (places[slice]++ === 0) present.push(slice);
    }
    let start = first;
    for (const slice of present) {
      pushBatch((slices.between[slice] ??= createBatches()), key, start, start + places[slice], false);
      [places[slice], start] = [start, start + places[slice]];
    }
    for (let place = first; place < end; place++) order[places[sliceAt[place]]++] = entries[place];
    for (const slice of present) places[slice] = 0;
  }
  return slices;
}
