import type { Stores } from '../../components/stores.ts';
import { MIXED } from '../statics/buckets.ts';
import { TOWARD_EYE, TURNING } from '../statics/cluster-record.ts';
import { CLUSTER_SIZE } from '../statics/clusters.ts';
import type { Statics } from '../statics/statics.ts';
import { type Quads, RECORD, writesDepth } from '../view/quads.ts';
import type { View } from '../view/view.ts';
import { addBatch, cutIntoBatches, gatherLayers, type Passes } from './batches.ts';
import { listFilled, writeMemberKeys } from './member-keys.ts';
import { createSorter, type Sorter, sortBackToFront } from './sort.ts';

/**
 * The order in which a view's quads are drawn. An entry below `firstSharedEntry` is an index into the view's
 * quads; from there on, every 64 entries are the slots of one shared cluster. Records never move: only entries do.
 */
export interface Queue {
  order: Int32Array;
  count: number;
  /** By entry. Empty until a view has more than one group. */
  groups: Uint8Array;
  sorter: Sorter;
}

export const createQueue = (): Queue => ({
  order: new Int32Array(0),
  count: 0,
  groups: new Uint8Array(0),
  sorter: createSorter(0),
});

export const firstSharedEntry = (view: View): number => view.quads.count;

export function entityOf(entry: number, view: View, statics: Statics | undefined): number {
  const slot = entry - firstSharedEntry(view);
  if (slot < 0 || !statics) return view.quads.ids[entry];
  return statics.clusters.members[view.shared.ids[slot >> 6] * CLUSTER_SIZE + (slot % CLUSTER_SIZE)];
}

/** Solid clusters needn't be taken apart, unless their quads can lie in one plane, where their order shows. */
function staysWhole({ shared, faced }: View, index: number): boolean {
  return (
    writesDepth(shared.groups[index]) &&
    !faced.orthographic &&
    shared.records[index * RECORD + TURNING] === TOWARD_EYE
  );
}

/** Sorts the view back to front and cuts it into draws. Solid batches are meant to be read backward. */
export function fillQueue(
  queue: Queue,
  passes: Passes,
  view: View,
  stores: Stores,
  statics: Statics | undefined,
): void {
  const { quads, shared } = view;
  reserve(queue, quads.count + shared.count * CLUSTER_SIZE);
  const { order, sorter } = queue;
  const common = commonGroup(view);
  passes.solid.count = passes.blended.count = 0;

  sorter.keys.set(quads.keys.subarray(0, quads.count));
  if (common === MIXED) {
    if (queue.groups.length === 0) queue.groups = new Uint8Array(order.length);
    queue.groups.set(quads.groups.subarray(0, quads.count));
  }
  for (let entry = 0; entry < quads.count; entry++) order[entry] = entry;
  queue.count = quads.count;
  const whole = statics ? takeClustersApart(queue, view, stores, statics, common === MIXED) : [];
  sorter.idOf = (entry) => entityOf(entry, view, statics);
  sortAndCut(queue, passes, 0, common, false);

  // Whole clusters are sorted by their places in `shared`. Their entries lie a cache line or more apart.
  const firstWhole = queue.count;
  for (const index of whole) {
    sorter.keys[index] = shared.keys[index];
    if (common === MIXED) queue.groups[index] = shared.groups[index];
    order[queue.count++] = index;
  }
  sorter.idOf = (index) => index;
  sortAndCut(queue, passes, firstWhole, common, true);
  for (let place = firstWhole; place < queue.count; place++)
    order[place] = firstSharedEntry(view) + order[place] * CLUSTER_SIZE;
}

function reserve(queue: Queue, entries: number): void {
  if (queue.order.length >= entries && queue.order.length < 8 * entries + 2 ** 19) return;
  const size = Math.ceil(entries * 1.03) + 1024;
  Object.assign(queue, {
    order: new Int32Array(size),
    groups: new Uint8Array(0),
    sorter: createSorter(size),
  });
}

function commonGroup({ quads, shared }: View): number {
  const group = (quads.count > 0 ? quads : shared).groups[0] ?? MIXED;
  return allIn(group, quads) && allIn(group, shared) ? group : MIXED;
}

/** Four groups at a time. */
function allIn(group: number, { groups, count }: Quads): boolean {
  const words = new Int32Array(groups.buffer, 0, count >> 2);
  const four = Math.imul(group, 0x01010101);
  let differences = 0;
  for (let word = 0; word < words.length; word++) differences |= words[word] ^ four;
  for (let index = count & ~3; index < count; index++) differences |= groups[index] ^ group;
  return differences === 0;
}

function sortAndCut(
  { order, count, groups, sorter }: Queue,
  passes: Passes,
  first: number,
  common: number,
  whole: boolean,
): void {
  if (count === first) return;
  sortBackToFront(order, first, count, sorter);
  if (common !== MIXED) return addBatch(passes, common, first, count, whole);
  gatherLayers(order, first, count, groups, sorter.spare);
  cutIntoBatches(passes, order, first, count, groups, whole);
}

/** Returns the places in `view.shared` of the clusters that stay whole instead. */
function takeClustersApart(
  queue: Queue,
  view: View,
  stores: Stores,
  statics: Statics,
  needsGroups: boolean,
): number[] {
  const whole: number[] = [];
  const { shared } = view;
  const { members, regions } = statics.clusters;
  for (let index = 0; index < shared.count; index++) {
    if (staysWhole(view, index)) {
      whole.push(index);
      continue;
    }
    const cluster = shared.ids[index];
    const firstEntry = firstSharedEntry(view) + index * CLUSTER_SIZE;
    writeMemberKeys(queue.sorter.keys, firstEntry, statics.clusters, cluster, stores, view);
    queue.count = listFilled(queue.order, queue.count, firstEntry, statics.clusters, cluster);
    if (!needsGroups) continue;
    const { group, firstGroup } = regions[cluster].kind;
    for (let member = 0; member < CLUSTER_SIZE; member++) {
      const change = group === MIXED ? statics.groupChanges[members[cluster * CLUSTER_SIZE + member]] : 0;
      queue.groups[firstEntry + member] = firstGroup ^ change;
    }
  }
  return whole;
}
