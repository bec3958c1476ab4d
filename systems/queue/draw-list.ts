import { Blend } from '../../components/blend-mode.ts';
import { MIXED, writesDepth } from '../view/batch-key.ts';
import type { Quads } from '../view/quads.ts';
import { writeSortKeys } from '../view/sort-keys.ts';
import { CLUSTER_SIZE, staysWhole } from '../view/static-records.ts';
import type { View } from '../view/view.ts';
import { addBatch, createBatches, cutIntoBatches, gatherGroups, type Passes } from './batches.ts';
import { entityOf, firstStaticEntry } from './entries.ts';
import { createKeptOrder, type KeptOrder, keepOrder, mergeKeptOrder, renewKeptOrder } from './kept-order.ts';
import { createSorter, type Sorter, sortBackToFront } from './sort.ts';

/** The order in which a view's quads are drawn, as a list of entries, cut into batches. Records never move. */
export interface DrawList extends Passes {
  order: Int32Array;
  count: number;
  /** The view's tick that it was made for. */
  tick: number;
  /** Working space, by entry. */
  batchKeys: Uint16Array;
  sorter: Sorter;
  /** Made when the view first has a far field. */
  kept: KeptOrder | undefined;
}

const bitsOf = (...modes: number[]): number => modes.reduce((bits, mode) => bits | (1 << mode), 0);
const SOLID_MODES = /* @__PURE__ */ bitsOf(Blend.Opaque, Blend.Cutout);
/** Sums come out the same in any order, and so do products. */
const COMMUTING_MODES = [
  /* @__PURE__ */ bitsOf(Blend.Add, Blend.Brighten, Blend.Background),
  /* @__PURE__ */ bitsOf(Blend.Modulate, Blend.Multiply, Blend.Background),
];

const drawLists = /* @__PURE__ */ new WeakMap<View, DrawList>();

/** The view's list for its last tick, made when it is first asked for. */
export function getDrawList(view: View): DrawList {
  const entries = firstStaticEntry(view) + view.clusters.count * CLUSTER_SIZE;
  let list = drawLists.get(view);
  if (!list || list.order.length < entries || list.order.length > 8 * entries + 2 ** 19) {
    list = createDrawList(Math.ceil(entries * 1.1) + 1024);
    drawLists.set(view, list);
  }
  if (list.tick !== view.tick) fillDrawList(list, view);
  return list;
}

const createDrawList = (size: number): DrawList => ({
  order: new Int32Array(size),
  count: 0,
  tick: -1,
  solid: createBatches(),
  blended: createBatches(),
  batchKeys: new Uint16Array(size),
  sorter: createSorter(size),
  kept: undefined,
});

function fillDrawList(list: DrawList, view: View): void {
  const common = commonKey(view);
  list.tick = view.tick;
  list.count = list.solid.count = list.blended.count = 0;

  list.sorter.idOf = (entry) => entityOf(entry, view);
  const { quads, slim } = view;
  const solidSlim = slim.blendModes & SOLID_MODES;

  listQuads(list, quads, 0, common);
  if (solidSlim !== slim.blendModes)
    listQuads(list, slim, quads.count, common, solidSlim ? isBlended : undefined);
  if (orderShows(view)) sortWithStatics(list, view, common);
  else takeClustersApart(list, view, common);
  cut(list, 0, common, false);

  // These are too small to hide much, and in the order of their ids they tie among themselves as they should.
  const firstSolidSlim = list.count;
  if (solidSlim)
    listQuads(list, slim, quads.count, common, solidSlim === slim.blendModes ? undefined : writesDepth);
  cut(list, firstSolidSlim, common, false);

  if (view.clusters.count > 0) addWholeClusters(list, view, common);
}

/** Until they are sorted they go by their places in the view, since their entries lie a cache line or more apart. */
function addWholeClusters(list: DrawList, view: View, common: number): void {
  const firstWhole = list.count;
  listWholeClusters(list, view.clusters);
  list.sorter.idOf = (index) => index;
  if (!view.shadowsFor) sortBackToFront(list.order, firstWhole, list.count, list.sorter);
  cut(list, firstWhole, common, true);
  for (let place = firstWhole; place < list.count; place++)
    list.order[place] = firstStaticEntry(view) + list.order[place] * CLUSTER_SIZE;
}

function sortWithStatics(list: DrawList, view: View, common: number): void {
  const { order, sorter } = list;
  const kept = view.far.from < Infinity ? (list.kept ??= createKeptOrder(order.length)) : undefined;
  const usable = kept && renewKeptOrder(kept, view) ? kept : undefined;
  takeClustersApart(list, view, common, usable);
  sortBackToFront(order, 0, list.count, sorter);
  if (usable) list.count = mergeKeptOrder(usable, view, order, list.count, sorter);
  else if (kept) keepOrder(kept, view, order, list.count, sorter);
}

function orderShows({ quads, slim, clusters, shadowsFor }: View): boolean {
  const present = quads.blendModes | (slim.blendModes & ~SOLID_MODES) | clusters.blendModes;
  return !shadowsFor && COMMUTING_MODES.every((modes) => (present & ~modes) !== 0);
}

/** The batch key that all of the view has, or MIXED. */
function commonKey({ quads, slim, clusters }: View): number {
  const key = (quads.count > 0 ? quads : slim.count > 0 ? slim : clusters).batchKeys[0] ?? MIXED;
  return allHave(key, quads) && allHave(key, slim) && allHave(key, clusters) ? key : MIXED;
}

function allHave(key: number, { batchKeys, count }: Quads): boolean {
  let differences = 0;
  for (let index = 0; index < count; index++) differences |= batchKeys[index] ^ key;
  return differences === 0;
}

const isBlended = (key: number): boolean => !writesDepth(key);

/** Lists all of them, or those whose batch key is `wanted`. */
function listQuads(
  list: DrawList,
  quads: Quads,
  firstEntry: number,
  common: number,
  wanted?: (key: number) => boolean,
): void {
  const { order } = list;
  const { sortKeys, batchKeys, count } = quads;
  list.sorter.keys.set(sortKeys.subarray(0, count), firstEntry);
  if (common === MIXED) list.batchKeys.set(batchKeys.subarray(0, count), firstEntry);
  let listed = list.count;
  for (let index = 0; index < count; index++)
    if (!wanted || wanted(batchKeys[index])) order[listed++] = firstEntry + index;
  list.count = listed;
}

/** Takes apart the clusters whose members must be sorted, and lists those that aren't `kept`. */
function takeClustersApart(list: DrawList, view: View, common: number, kept?: KeptOrder): void {
  const { order, batchKeys, sorter } = list;
  const { clusters, statics } = view;
  if (clusters.blendModes === 0) return;
  const { ids } = statics;
  let { count } = list;
  for (let index = 0; index < clusters.count; index++) {
    if (staysWhole(clusters, index)) continue;
    const firstSlot = clusters.ids[index] * CLUSTER_SIZE;
    const firstEntry = firstStaticEntry(view) + index * CLUSTER_SIZE;
    const key = clusters.batchKeys[index];
    if (common === MIXED)
      for (let member = 0; member < CLUSTER_SIZE; member++)
        batchKeys[firstEntry + member] = key === MIXED ? statics.batchKeys[firstSlot + member] : key;
    if (kept && kept.firstEntries[clusters.ids[index]] >= 0) continue;
    writeSortKeys(sorter.keys, firstEntry, view, index);
    for (let member = 0; member < CLUSTER_SIZE; member++) {
      order[count] = firstEntry + member;
      count += +(ids[firstSlot + member] !== 0);
    }
  }
  list.count = count;
}

function listWholeClusters(list: DrawList, clusters: Quads): void {
  const { order } = list;
  list.sorter.keys.set(clusters.sortKeys.subarray(0, clusters.count));
  list.batchKeys.set(clusters.batchKeys.subarray(0, clusters.count));
  let { count } = list;
  for (let index = 0; index < clusters.count; index++)
    if (staysWhole(clusters, index)) order[count++] = index;
  list.count = count;
}

function cut(list: DrawList, first: number, common: number, whole: boolean): void {
  const { order, count, batchKeys, sorter } = list;
  if (count === first) return;
  if (common !== MIXED) return addBatch(list, common, first, count, whole);
  gatherGroups(order, first, count, batchKeys, sorter.spare);
  cutIntoBatches(list, order, first, count, batchKeys, whole);
}
