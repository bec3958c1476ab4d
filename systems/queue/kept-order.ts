import { MOST_DRIFT } from '../view/far-field.ts';
import { RECORD } from '../view/record.ts';
import { CLUSTER_BITS, CLUSTER_SIZE, RADIUS, staysWhole } from '../view/static-records.ts';
import type { View } from '../view/view.ts';
import { firstStaticEntry } from './entries.ts';
import type { Sorter } from './sort.ts';

interface SortedSlots {
  slots: Int32Array;
  keys: Float32Array;
  count: number;
}

/** The order of the clusters that lie in a view's far field. Their keys hold still, so each is sorted only once. */
export interface KeptOrder {
  kept: SortedSlots;
  next: SortedSlots;
  /** Of the far field and the Static records, as `kept` has them. */
  farVersion: number;
  staticsVersion: number;
  /** By cluster: 1 if it is in `kept`. */
  isKept: Uint8Array;
  /** By cluster: its first entry in this tick if it stays in `kept`, or −1. */
  firstEntries: Int32Array;
}

const createSortedSlots = (size: number): SortedSlots => ({
  slots: new Int32Array(size),
  keys: new Float32Array(size),
  count: 0,
});

export const createKeptOrder = (size: number): KeptOrder => ({
  kept: createSortedSlots(size),
  next: createSortedSlots(size),
  farVersion: -1,
  staticsVersion: 0,
  isKept: new Uint8Array(0),
  firstEntries: new Int32Array(0),
});

/** Works out `firstEntries`. The members of the other clusters must be sorted, and given to `mergeKeptOrder`. */
export function chooseKeptClusters(order: KeptOrder, view: View): void {
  const { clusters, statics, far } = view;
  const wasKept = order.isKept;
  const isKept = (order.isKept = new Uint8Array(statics.clusterVersions.length));
  if (order.firstEntries.length !== isKept.length) order.firstEntries = new Int32Array(isKept.length);
  order.firstEntries.fill(-1);
  if (order.farVersion !== far.version) order.kept.count = 0;

  for (let index = 0; index < clusters.count; index++) {
    const nearest = clusters.sortKeys[index] - clusters.records[index * RECORD + RADIUS];
    if (staysWhole(clusters, index) || nearest <= far.from * (1 + 2 * MOST_DRIFT)) continue;
    const cluster = clusters.ids[index];
    isKept[cluster] = 1;
    if (order.kept.count > 0 && wasKept[cluster] && statics.clusterVersions[cluster] <= order.staticsVersion)
      order.firstEntries[cluster] = firstStaticEntry(view) + index * CLUSTER_SIZE;
  }
  order.farVersion = far.version;
  order.staticsVersion = statics.version;
}

/** Merges the kept order into the sorted `entries[0..count)`, and keeps the far ones. Returns the new count. */
export function mergeKeptOrder(
  order: KeptOrder,
  view: View,
  entries: Int32Array,
  count: number,
  { keys, spare: sorted, idOf }: Sorter,
): number {
  const { kept, next, isKept, firstEntries } = order;
  const { slots: keptSlots, keys: keptKeys, count: keptCount } = kept;
  const { slots: nextSlots, keys: nextKeys } = next;
  const [firstStatic, clusterIds, ids] = [firstStaticEntry(view), view.clusters.ids, view.statics.ids];
  sorted.set(entries.subarray(0, count));
  let merged = 0;
  let nextCount = 0;

  for (let nth = 0, read = 0; nth <= count; nth++) {
    const entry = nth < count ? sorted[nth] : -1;
    const key = nth < count ? keys[entry] : -Infinity;
    for (; read < keptCount && keptKeys[read] >= key; read++) {
      const slot = keptSlots[read];
      const firstEntry = firstEntries[slot >> CLUSTER_BITS];
      if (firstEntry < 0) continue;
      if (keptKeys[read] === key && ids[slot] > idOf(entry)) break;
      entries[merged++] = firstEntry + (slot & (CLUSTER_SIZE - 1));
      nextSlots[nextCount] = slot;
      nextKeys[nextCount++] = keptKeys[read];
    }
    if (nth === count) break;
    entries[merged++] = entry;
    if (entry < firstStatic) continue;
    const cluster = clusterIds[(entry - firstStatic) >> CLUSTER_BITS];
    if (isKept[cluster] === 0) continue;
    nextSlots[nextCount] = (cluster << CLUSTER_BITS) | ((entry - firstStatic) & (CLUSTER_SIZE - 1));
    nextKeys[nextCount++] = key;
  }
  next.count = nextCount;
  [order.kept, order.next] = [next, kept];
  return merged;
}
