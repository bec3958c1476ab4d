import { grown } from '../../components/ecs/grown.ts';
import { BANK_SHIFT, ON_TOP, writesDepth } from '../view/quads.ts';

/** A batch is one draw: a group, and a range of the order. */
export const BATCH = 4;
export const GROUP = 0;
export const FIRST = 1;
export const COUNT = 2;
/** 1 if each entry of the range stands for a whole cluster. */
export const WHOLE = 3;

export interface Batches {
  fields: Int32Array;
  count: number;
}

/** By pass. */
export interface Passes {
  solid: Batches;
  blended: Batches;
}

const BLENDED_LAYER = 32;
const TOP_LAYER = 33;

export const createPasses = (): Passes => ({
  solid: { fields: new Int32Array(16 * BATCH), count: 0 },
  blended: { fields: new Int32Array(16 * BATCH), count: 0 },
});

export function addBatch(passes: Passes, group: number, first: number, end: number, whole: boolean): void {
  const batches = writesDepth(group) ? passes.solid : passes.blended;
  const at = batches.count++ * BATCH;
  if (at === batches.fields.length) batches.fields = grown(batches.fields, at * 2);
  batches.fields[at + GROUP] = group;
  batches.fields[at + FIRST] = first;
  batches.fields[at + COUNT] = end - first;
  batches.fields[at + WHOLE] = +whole;
}

/** The depth buffer orders solid quads, so each bank of them can be one draw. All the rest keep their one order. */
const layerOf = (group: number): number =>
  writesDepth(group) ? group >> BANK_SHIFT : group & ON_TOP ? TOP_LAYER : BLENDED_LAYER;

/** Gathers the sorted `order[first..end)` into layers, keeping the order within each. `groups` is by entry. */
export function gatherLayers(
  order: Int32Array,
  first: number,
  end: number,
  groups: Uint8Array,
  scratch: Int32Array,
): void {
  const starts = new Int32Array(TOP_LAYER + 2);
  starts[0] = first;
  for (let index = first; index < end; index++) {
    scratch[index] = order[index];
    starts[layerOf(groups[order[index]]) + 1]++;
  }
  for (let layer = 1; layer < starts.length; layer++) starts[layer] += starts[layer - 1];
  for (let index = first; index < end; index++)
    order[starts[layerOf(groups[scratch[index]])]++] = scratch[index];
}

/** A draw ends only where the group changes. */
export function cutIntoBatches(
  passes: Passes,
  order: Int32Array,
  first: number,
  end: number,
  groups: Uint8Array,
  whole: boolean,
): void {
  for (let start = first, index = first; index < end; start = index) {
    const group = groups[order[start]];
    while (index < end && groups[order[index]] === group) index++;
    addBatch(passes, group, start, index, whole);
  }
}
