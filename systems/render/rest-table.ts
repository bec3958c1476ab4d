import { clearIdSet, createIdSet, type IdSet, listMembers, setMember } from '../../components/id-set.ts';
import { SAME_AS_TICKED } from '../../components/roster.ts';
import type { Scene } from '../billboard/place.ts';
import { CENTRE, CHUNK, clearQuads, EXTRAS, HIDDEN, OPACITY, RECORD } from '../billboard/quads.ts';
import { CLUSTER_SIZE, clusterOf } from '../statics/clusters.ts';
import { writeRestRecords } from '../statics/rest-records.ts';
import type { Statics } from '../statics/statics.ts';
import { type Gpu, own, release } from './gpu.ts';
import { createTable, reserveTable, type Table, wakeTable, writeTable } from './table.ts';

/** Floats per slot. */
const WIDTHS = { records: RECORD, extras: EXTRAS };
type Part = keyof typeof WIDTHS;
type Source = Record<Part, Float32Array>;

const partsOf = ({ extras }: Source): Part[] => (extras.length > 0 ? ['records', 'extras'] : ['records']);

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
/** Rewriting this many unchanged slots costs about as much as another upload. */
const BRIDGE = 4;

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
export function uploadRestRecords(gpu: Gpu, table: RestTable, statics: Statics, scene: Scene): void {
  const { copies, unsent } = table;
  const { members, regions, unsentSlots } = statics.clusters;
  const used = regions.length * CLUSTER_SIZE;
  if (!unsentSlots.has(unsent)) {
    unsentSlots.add(unsent);
    own(gpu, { destroy: () => unsentSlots.delete(unsent) });
  }
  if (copies[copies.length - 1].slots < members.length) {
    dropCopy(gpu, copies, 1);
    copies.push(createCopy(gpu, members.length, Math.min(used, copies[0].slots)));
  }

  const [present, larger] = copies;
  const due = larger ? slotsDue(present, larger, used, unsent.count) : 0;
  // Only a change that is a good part of the whole comes to this.
  const sendsAll = unsent.count + due > used / 4;
  if (larger && (sendsAll || larger.filled + due === used)) dropCopy(gpu, copies, 0);
  for (let nth = 0; nth < due && !sendsAll; nth++) setMember(unsent, larger.filled++, true);
  for (const copy of copies) {
    for (const part of partsOf(scene.chunk))
      if (reserveTable(gpu, copy[part], (copy.slots * WIDTHS[part]) / 4, 1)) wakeTable(gpu, copy[part]);
  }

  if (sendsAll) uploadAll(gpu, table, statics, scene);
  else uploadSlots(gpu, table, listMembers(unsent), statics, scene);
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

/** `slots` rise. Those that lie close together go up as one run. */
function uploadSlots(gpu: Gpu, table: RestTable, slots: Int32Array, statics: Statics, scene: Scene): void {
  const { chunk } = scene;
  for (let next = 0; next < slots.length; ) {
    const runs: number[] = [];
    let count = 0;
    while (next < slots.length && count < CHUNK) {
      let slot = slots[next];
      runs.push(count, slot);
      for (; slots[next] - slot <= BRIDGE && count < CHUNK; slot++) {
        chunk.ids[count++] = statics.clusters.members[slot];
        if (slot === slots[next] && ++next === slots.length) break;
      }
    }
    writeRecords(count, statics, scene);
    runs.push(count);
    for (let at = 1; at < runs.length; at += 2)
      upload(gpu, table, chunk, runs[at - 1], runs[at + 1], runs[at]);
  }
}

/** In id order, which reads the stores in sequence. Slot by slot, every field would miss the cache. */
function uploadAll(gpu: Gpu, table: RestTable, statics: Statics, scene: Scene): void {
  const { slots, regions } = statics.clusters;
  const { chunk } = scene;
  const size = regions.length * CLUSTER_SIZE;
  const all = {
    records: new Float32Array(size * RECORD),
    extras: new Float32Array(chunk.extras.length && size * EXTRAS),
  };
  for (let eid = 1; eid < slots.length; ) {
    let count = 0;
    for (; eid < slots.length && count < CHUNK; eid++) if (slots[eid] !== 0) chunk.ids[count++] = eid;
    writeRecords(count, statics, scene);
    for (const part of partsOf(chunk)) scatter(chunk[part], all[part], WIDTHS[part], chunk.ids, count, slots);
  }
  upload(gpu, table, all, 0, size, 0);
}

function scatter(
  from: Float32Array,
  to: Float32Array,
  width: number,
  ids: Int32Array,
  count: number,
  slots: Int32Array,
): void {
  for (let index = 0; index < count; index++) {
    const at = (slots[ids[index]] - 1) * width;
    for (let part = 0; part < width; part++) to[at + part] = from[index * width + part];
  }
}

/** Leaves in the chunk the records of its first `count` ids, relative to their clusters' centres. */
function writeRecords(count: number, statics: Statics, scene: Scene): void {
  const { chunk, traits } = scene;
  const { spheres, slots } = statics.clusters;
  const { x, y, z } = scene.stores.Transform;
  chunk.count = count;
  writeRestRecords(scene, statics.anyView, statics.moves);
  clearQuads(chunk);

  const { ids, records, groups } = chunk;
  for (let index = 0, at = 0; index < count; index++, at += RECORD) {
    const eid = ids[index];
    // One that was removed since the tick has lost its fields, and would flash as a white square.
    if (groups[index] === HIDDEN || !(traits[eid] & SAME_AS_TICKED)) {
      records[at + OPACITY] = 0;
      continue;
    }
    const sphere = clusterOf(slots[eid] - 1) * 4;
    records[at + CENTRE] += x[eid] - spheres[sphere];
    records[at + CENTRE + 1] += y[eid] - spheres[sphere + 1];
    records[at + CENTRE + 2] += z[eid] - spheres[sphere + 2];
  }
}

/** Sends the records `first..end` of `source` to `slot` and on. Only the chunk is sent from a `first` above 0. */
function upload(
  gpu: Gpu,
  { copies, tails }: RestTable,
  source: Source,
  first: number,
  end: number,
  slot: number,
): void {
  for (const part of partsOf(source)) {
    const width = WIDTHS[part];
    const data = first > 0 ? (tails[part][first] ??= source[part].subarray(first * width)) : source[part];
    for (const copy of copies)
      writeTable(gpu, copy[part], data, ((end - first) * width) / 4, (slot * width) / 4);
  }
}
