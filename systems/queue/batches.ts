import { grown } from '../../components/ecs/grown.ts';
import { type BatchKey, ON_TOP, writesDepth } from '../view/batch-key.ts';

/** A batch is one draw: a batch key, and a range of the order. */
export const BATCH = 4;
export const KEY = 0;
export const FIRST = 1;
export const COUNT = 2;
/** 1 if each entry of the range stands for a whole cluster. */
export const WHOLE = 3;

/** Flat, since a shuffle of blend modes makes thousands. */
export interface Batches {
  fields: Int32Array;
  count: number;
}

export interface Passes {
  /** Each range is meant to be read backward: nearest first, so that the depth test spares the GPU the ones behind. */
  solid: Batches;
  blended: Batches;
}

export const createBatches = (): Batches => ({ fields: new Int32Array(16 * BATCH), count: 0 });

export function addBatch(passes: Passes, key: BatchKey, first: number, end: number, whole: boolean): void {
  pushBatch(writesDepth(key) ? passes.solid : passes.blended, key, first, end, whole);
}

export function pushBatch(batches: Batches, key: BatchKey, first: number, end: number, whole: boolean): void {
  const at = batches.count++ * BATCH;
  if (at === batches.fields.length) batches.fields = grown(batches.fields, at * 2);
  batches.fields[at + KEY] = key;
  batches.fields[at + FIRST] = first;
  batches.fields[at + COUNT] = end - first;
  batches.fields[at + WHOLE] = +whole;
}

/** Keys that no solid quad has. */
const BLENDED_GROUP = 1;
const TOP_GROUP = ON_TOP;

/** The depth buffer orders solid quads, so all with one key can be one draw. The rest keep their one order. */
const groupOf = (key: BatchKey): number =>
  writesDepth(key) ? key : key & ON_TOP ? TOP_GROUP : BLENDED_GROUP;

/** Working space for `gatherGroups`, all zeros between calls. */
const places = /* @__PURE__ */ new Int32Array(2 ** 16);

/** Gathers the sorted `order[first..end)` into groups, keeping the order within each. `keys` is by entry. */
export function gatherGroups(
  order: Int32Array,
  first: number,
  end: number,
  keys: Uint16Array,
  scratch: Int32Array,
): void {
  const present: number[] = [];
  for (let index = first; index < end; index++) {
    const group = groupOf(keys[(scratch[index] = order[index])]);
    if (places[group]++ === 0) present.push(group);
  }
  let start = first;
  for (const group of present.sort((a, b) => a - b)) [places[group], start] = [start, start + places[group]];
  if (present.length > 1)
    for (let index = first; index < end; index++)
      order[places[groupOf(keys[scratch[index]])]++] = scratch[index];
  for (const group of present) places[group] = 0;
}

/** A draw ends only where the key changes. */
export function cutIntoBatches(
  passes: Passes,
  order: Int32Array,
  first: number,
  end: number,
  keys: Uint16Array,
  whole: boolean,
): void {
  for (let start = first, index = first; index < end; start = index) {
    const key = keys[order[start]];
    while (index < end && keys[order[index]] === key) index++;
    addBatch(passes, key, start, index, whole);
  }
}
