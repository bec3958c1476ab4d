import type { EntityId } from 'bitecs';
import { MIXED } from '../view/batch-key.ts';
import type { Quads } from '../view/quads.ts';
import { RECORD } from '../view/record.ts';
import { CLUSTER_SIZE, clusterOf, STAYS_WHOLE, writeSortKeys } from '../view/static-records.ts';
import type { View } from '../view/view.ts';
import { addBatch, createBatches, cutIntoBatches, gatherGroups, type Passes } from './batches.ts';
import { createSorter, type Sorter, sortBackToFront } from './sort.ts';

/**
 * The order in which a view's quads are drawn, cut into batches. An entry below `firstStaticEntry` is an index into
 * the view's quads. From there on, every 64 entries are the slots of one of its clusters. Records never move.
 */
export interface DrawList extends Passes {
  order: Int32Array;
  count: number;
  /** The view's tick that it was made for. */
  tick: number;
  /** Working space, by entry. */
  batchKeys: Uint16Array;
  sorter: Sorter;
}

export const firstStaticEntry = (view: View): number => view.quads.count;

export function entityOf(entry: number, view: View): EntityId {
  const slot = entry - firstStaticEntry(view);
  if (slot < 0) return view.quads.ids[entry];
  return view.statics.ids[view.clusters.ids[clusterOf(slot)] * CLUSTER_SIZE + (slot % CLUSTER_SIZE)];
}

const drawLists = /* @__PURE__ */ new WeakMap<View, DrawList>();

/** The view's list for its last tick, made when it is first asked for. */
export function getDrawList(view: View): DrawList {
  const entries = view.quads.count + view.clusters.count * CLUSTER_SIZE;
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
});

function fillDrawList(list: DrawList, view: View): void {
  const common = commonKey(view);
  list.tick = view.tick;
  list.count = list.solid.count = list.blended.count = 0;

  listQuads(list, view.quads, common);
  listMembers(list, view, common);
  list.sorter.idOf = (entry) => entityOf(entry, view);
  sortAndCut(list, view, 0, common, false);

  // Whole clusters are sorted by their places in the view, since their entries lie a cache line or more apart.
  const firstWhole = list.count;
  listWholeClusters(list, view.clusters);
  list.sorter.idOf = (index) => index;
  sortAndCut(list, view, firstWhole, common, true);
  for (let place = firstWhole; place < list.count; place++)
    list.order[place] = firstStaticEntry(view) + list.order[place] * CLUSTER_SIZE;
}

/** The batch key that all of the view has, or MIXED. */
function commonKey({ quads, clusters }: View): number {
  const key = (quads.count > 0 ? quads : clusters).batchKeys[0] ?? MIXED;
  return allHave(key, quads) && allHave(key, clusters) ? key : MIXED;
}

function allHave(key: number, { batchKeys, count }: Quads): boolean {
  let differences = 0;
  for (let index = 0; index < count; index++) differences |= batchKeys[index] ^ key;
  return differences === 0;
}

const staysWhole = ({ records }: Quads, index: number): boolean =>
  records[index * RECORD + STAYS_WHOLE] !== 0;

function listQuads(list: DrawList, { sortKeys, batchKeys, count }: Quads, common: number): void {
  const { order } = list;
  list.sorter.keys.set(sortKeys.subarray(0, count));
  if (common === MIXED) list.batchKeys.set(batchKeys.subarray(0, count));
  for (let entry = 0; entry < count; entry++) order[entry] = entry;
  list.count = count;
}

/** Takes apart the clusters whose members must be sorted. */
function listMembers(list: DrawList, view: View, common: number): void {
  const { order, batchKeys, sorter } = list;
  const { clusters, statics } = view;
  const { ids } = statics;
  let { count } = list;
  for (let index = 0; index < clusters.count; index++) {
    if (staysWhole(clusters, index)) continue;
    const firstSlot = clusters.ids[index] * CLUSTER_SIZE;
    const firstEntry = firstStaticEntry(view) + index * CLUSTER_SIZE;
    writeSortKeys(sorter.keys, firstEntry, statics, clusters.ids[index], view);
    for (let member = 0; member < CLUSTER_SIZE; member++) {
      order[count] = firstEntry + member;
      count += +(ids[firstSlot + member] !== 0);
    }
    if (common !== MIXED) continue;
    for (let member = 0; member < CLUSTER_SIZE; member++)
      batchKeys[firstEntry + member] = statics.batchKeys[firstSlot + member];
  }
  list.count = count;
}

function listWholeClusters(list: DrawList, clusters: Quads): void {
  for (let index = 0; index < clusters.count; index++) {
    if (!staysWhole(clusters, index)) continue;
    list.sorter.keys[index] = clusters.sortKeys[index];
    list.batchKeys[index] = clusters.batchKeys[index];
    list.order[list.count++] = index;
  }
}

function sortAndCut(list: DrawList, view: View, first: number, common: number, whole: boolean): void {
  const { order, count, batchKeys, sorter } = list;
  if (count === first) return;
  if (!view.shadowsFor) sortBackToFront(order, first, count, sorter);
  if (common !== MIXED) return addBatch(list, common, first, count, whole);
  gatherGroups(order, first, count, batchKeys, sorter.spare);
  cutIntoBatches(list, order, first, count, batchKeys, whole);
}
