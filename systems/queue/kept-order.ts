import { isInFarField } from '../view/sort-keys.ts';
import { CLUSTER_BITS, CLUSTER_SIZE, staysWhole } from '../view/static-records.ts';
import type { View } from '../view/view.ts';
import { firstStaticEntry } from './entries.ts';
import type { Sorter } from './sort.ts';

/** The order of the clusters that lie in a view's far field. Their keys hold still, so one sort serves many ticks. */
export interface KeptOrder {
  slots: Int32Array;
  keys: Float32Array;
  count: number;
  /** Of the far field and the Static records, when it was sorted. */
  farVersion: number;
  staticsVersion: number;
  /** By cluster: 1 if its slots are listed. */
  isListed: Uint8Array;
  /** By cluster: its first entry in this tick, or −1 unless its listed slots count. */
  firstEntries: Int32Array;
}

/** Clusters that have come into view or changed are sorted in every tick, until they are this share of the far ones. */
const MOST_UNLISTED = 0.2;

export const createKeptOrder = (size: number): KeptOrder => ({
  slots: new Int32Array(size),
  keys: new Float32Array(size),
  count: 0,
  farVersion: -1,
  staticsVersion: 0,
  isListed: new Uint8Array(0),
  firstEntries: new Int32Array(0),
});

const canBeKept = (view: View, index: number): boolean =>
  !staysWhole(view.clusters, index) && isInFarField(view, index);

/** Works out `firstEntries`, and returns false if the order has become too old to use. */
export function renewKeptOrder(kept: KeptOrder, view: View): boolean {
  const { clusters, statics, far } = view;
  const { isListed, firstEntries } = kept;
  if (kept.farVersion !== far.version || isListed.length !== statics.clusterVersions.length) return false;
  firstEntries.fill(-1);
  let listed = 0;
  let unlisted = 0;
  for (let index = 0; index < clusters.count; index++) {
    if (!canBeKept(view, index)) continue;
    const cluster = clusters.ids[index];
    if (isListed[cluster] && statics.clusterVersions[cluster] <= kept.staticsVersion) {
      firstEntries[cluster] = firstStaticEntry(view) + index * CLUSTER_SIZE;
      listed++;
    } else {
      unlisted++;
    }
  }
  return unlisted <= MOST_UNLISTED * (listed + unlisted);
}

/** Keeps the far part of `entries[0..count)`, which are all that the view sorts. */
export function keepOrder(
  kept: KeptOrder,
  view: View,
  entries: Int32Array,
  count: number,
  sorter: Sorter,
): void {
  const { clusters, statics, far } = view;
  const { length } = statics.clusterVersions;
  if (kept.firstEntries.length !== length) kept.firstEntries = new Int32Array(length);
  kept.isListed = new Uint8Array(length);
  const firstSlots = new Int32Array(clusters.count).fill(-1);
  for (let index = 0; index < clusters.count; index++) {
    if (!canBeKept(view, index)) continue;
    kept.isListed[clusters.ids[index]] = 1;
    firstSlots[index] = clusters.ids[index] * CLUSTER_SIZE;
  }
  kept.count = listSlots(kept, entries, count, sorter.keys, firstStaticEntry(view), firstSlots);
  kept.farVersion = far.version;
  kept.staticsVersion = statics.version;
}

function listSlots(
  { slots, keys }: KeptOrder,
  entries: Int32Array,
  count: number,
  keysByEntry: Float32Array,
  firstStatic: number,
  firstSlots: Int32Array,
): number {
  let listed = 0;
  for (let place = 0; place < count; place++) {
    const nth = entries[place] - firstStatic;
    const firstSlot = firstSlots[Math.max(nth, 0) >> CLUSTER_BITS];
    slots[listed] = firstSlot + (nth & (CLUSTER_SIZE - 1));
    keys[listed] = keysByEntry[nth + firstStatic];
    listed += +((nth | firstSlot) >= 0);
  }
  return listed;
}

/** Merges the kept order into the sorted `entries[0..count)`, which are all the others. Returns the new count. */
export function mergeKeptOrder(
  kept: KeptOrder,
  view: View,
  entries: Int32Array,
  count: number,
  sorter: Sorter,
): number {
  const { keys, spare: others, idOf } = sorter;
  const { slots, firstEntries } = kept;
  others.set(entries.subarray(0, count));
  let [merged, read, nth] = [0, 0, 0];
  for (; nth < count && read < kept.count; nth++) {
    const key = keys[others[nth]];
    let end = findKey(kept, read, key);
    for (; end < kept.count && kept.keys[end] === key; end++) {
      const counts = firstEntries[slots[end] >> CLUSTER_BITS] >= 0;
      if (counts && view.statics.ids[slots[end]] > idOf(others[nth])) break;
    }
    if (end > read) merged = writeEntries(kept, read, end, entries, merged);
    entries[merged++] = others[nth];
    read = end;
  }
  merged = writeEntries(kept, read, kept.count, entries, merged);
  entries.set(others.subarray(nth, count), merged);
  return merged + count - nth;
}

/** The first place from `first` on whose key is no higher. It takes long strides, since the others are few. */
function findKey({ keys, count }: KeptOrder, first: number, key: number): number {
  let place = first;
  while (place + 8 < count && keys[place + 8] > key) place += 8;
  while (place < count && keys[place] > key) place++;
  return place;
}

function writeEntries(
  { slots, firstEntries }: KeptOrder,
  first: number,
  end: number,
  entries: Int32Array,
  start: number,
): number {
  let count = start;
  for (let place = first; place < end; place++) {
    const firstEntry = firstEntries[slots[place] >> CLUSTER_BITS];
    entries[count] = firstEntry + (slots[place] & (CLUSTER_SIZE - 1));
    count += +(firstEntry >= 0);
  }
  return count;
}
