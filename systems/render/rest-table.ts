import { clearIdSet, createIdSet, type IdSet, listMembers, setMember } from '../../components/ecs/id-set.ts';
import type { TickContext } from '../billboard/place.ts';
import { CLUSTER_SIZE } from '../statics/clusters.ts';
import type { Statics } from '../statics/statics.ts';
import { type Gpu, own, release } from './gpu.ts';
import { type Part, partsOf, type Send, sendAll, sendSlots, WIDTHS } from './rest-uploads.ts';
import { createTable, mostRecords, reserveTable, type Table, wakeTable, writeTable } from './table.ts';

interface Copy extends Record<Part, Table> {
  slots: number;
  /** How many slots, from the first on, it has been given. */
  filled: number;
  /** How many slots were in use when it was made. */
  usedAtStart: number;
}

/**
 * The records of Static billboards, by slot. They live on the GPU alone, and are rebuilt from the stores.
 * A texture can't grow, so a larger copy is filled, a little on each tick, before the present one is full.
 */
export interface RestTable {
  /** The first is drawn from. */
  copies: Copy[];
  unsent: IdSet;
  /** Views of the chunk from each record on. A browser wraps every new view that GL gets, which slows each collection. */
  tails: Record<Part, Float32Array[]>;
}

/** Slots that a tick gives a larger copy, at least. */
const LEAST_PACE = 1024;

const createCopy = (gpu: Gpu, slots = 0, usedAtStart = 0): Copy => ({
  records: createTable(gpu),
  extras: createTable(gpu),
  slots,
  filled: 0,
  usedAtStart,
});

export const createRestTable = (gpu: Gpu): RestTable => ({
  copies: [createCopy(gpu)],
  unsent: createIdSet(),
  tails: { records: [], extras: [] },
});

/** Uploads what has changed, in view or not, so that no turn of the camera has to catch up. */
export function uploadRestRecords(gpu: Gpu, table: RestTable, statics: Statics, context: TickContext): void {
  const { copies, unsent } = table;
  const { members, regions, unsentSlots } = statics.clusters;
  const used = regions.length * CLUSTER_SIZE;
  if (!unsentSlots.has(unsent)) {
    unsentSlots.add(unsent);
    own(gpu, { destroy: () => unsentSlots.delete(unsent) });
  }
  // Room to spare must not be what runs into the GPU's limit.
  const slots = Math.max(used, Math.min(members.length, mostRecords(gpu)));
  if (copies[copies.length - 1].slots < slots) {
    dropCopy(gpu, copies, 1);
    copies.push(createCopy(gpu, slots, Math.min(used, copies[0].slots)));
  }

  const [present, larger] = copies;
  const due = larger ? slotsDue(present, larger, used, unsent.count) : 0;
  // Only a change that is a good part of the whole comes to this.
  const sendsAll = unsent.count + due > used / 4;
  if (larger && (sendsAll || larger.filled + due === used)) dropCopy(gpu, copies, 0);
  for (let nth = 0; nth < due && !sendsAll; nth++) setMember(unsent, larger.filled++, true);
  for (const copy of copies) {
    for (const part of partsOf(context.chunk))
      if (reserveTable(gpu, copy[part], (copy.slots * WIDTHS[part]) / 4, 1)) wakeTable(gpu, copy[part]);
  }

  if (sendsAll) sendAll(sender(gpu, table), statics, context);
  else sendSlots(sender(gpu, table), listMembers(unsent), statics, context);
  if (unsent.count > 0) clearIdSet(unsent);
}

/** In proportion to the tick's changes, but never so few that the present copy fills up first. */
function slotsDue(present: Copy, { filled, usedAtStart }: Copy, used: number, changes: number): number {
  const roomTaken = (used - usedAtStart) / (present.slots - usedAtStart + 1);
  return Math.min(used, Math.max(filled + LEAST_PACE + 2 * changes, Math.ceil(used * roomTaken))) - filled;
}

function dropCopy(gpu: Gpu, copies: Copy[], index: number): void {
  for (const { records, extras } of copies.splice(index, 1)) {
    release(gpu, records.texture);
    release(gpu, extras.texture);
  }
}

function sender(gpu: Gpu, { copies, tails }: RestTable): Send {
  return (source, first, end, slot) => {
    for (const part of partsOf(source)) {
      const width = WIDTHS[part];
      const data = first > 0 ? (tails[part][first] ??= source[part].subarray(first * width)) : source[part];
      for (const copy of copies)
        writeTable(gpu, copy[part], data, ((end - first) * width) / 4, (slot * width) / 4);
    }
  };
}
