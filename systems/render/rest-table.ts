import { clearIdSet, createIdSet, type IdSet, listMembers, setMember } from '../../components/id-set.ts';
import { SAME_AS_TICKED } from '../../components/roster.ts';
import type { Scene } from '../billboard/place.ts';
import {
  CENTRE,
  CHUNK,
  clearQuads,
  EXTRAS,
  HIDDEN,
  OPACITY,
  type Quads,
  RECORD,
} from '../billboard/quads.ts';
import { CLUSTER_SIZE, clusterOf } from '../statics/clusters.ts';
import { writeRestRecords } from '../statics/rest-records.ts';
import type { Statics } from '../statics/statics.ts';
import { type Gpu, own, release } from './gpu.ts';
import { createTable, reserveTable, type Table, writeTable } from './table.ts';

interface Copy {
  records: Table;
  extras: Table;
  slots: number;
  /** How many slots, from the first on, it has been given. */
  filled: number;
}

/**
 * The records of Static billboards, by slot. They live on the GPU alone, and are rebuilt from the stores.
 * A texture can't grow, so a larger copy is filled, a little on each tick, before the present one is full.
 */
export interface RestTable {
  /** The first is drawn from. */
  copies: Copy[];
  unsent: IdSet;
  /** Slots in use at the last upload. */
  used: number;
}

/** Slots that a tick gives a larger copy, at least. */
const LEAST_PACE = 1024;
/** Rewriting this many unchanged slots costs about as much as another upload. */
const BRIDGE = 4;

const createCopy = (gpu: Gpu, slots: number): Copy => ({
  records: createTable(gpu),
  extras: createTable(gpu),
  slots,
  filled: 0,
});

export const createRestTable = (gpu: Gpu): RestTable => ({
  copies: [createCopy(gpu, 0)],
  unsent: createIdSet(),
  used: 0,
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
    copies.push(createCopy(gpu, members.length));
  }

  const [present, larger] = copies;
  // The new slots took a share of the room that was left. The same share of what is left to fill is due.
  const share = (used - table.used) / (present.slots - table.used + 1);
  const left = larger ? used - larger.filled : 0;
  const due = Math.min(left, LEAST_PACE + Math.ceil(left * share));
  // Only a change that is a good part of the whole comes to this.
  const sendsAll = unsent.count + due > used / 4;
  if (larger && (sendsAll || due === left)) dropCopy(gpu, copies, 0);
  for (let nth = 0; nth < due && !sendsAll; nth++) setMember(unsent, larger.filled++, true);
  for (const { records, extras, slots } of copies) {
    reserveTable(gpu, records, (slots * RECORD) / 4, 1);
    if (scene.chunk.extras.length > 0) reserveTable(gpu, extras, (slots * EXTRAS) / 4, 1);
  }

  if (sendsAll) uploadAll(gpu, copies, statics, scene);
  else uploadSlots(gpu, copies, listMembers(unsent), statics, scene);
  if (unsent.count > 0) clearIdSet(unsent);

  table.used = used;
}

function dropCopy(gpu: Gpu, copies: Copy[], index: number): void {
  for (const { records, extras } of copies.splice(index, 1)) {
    release(gpu, records.texture);
    release(gpu, extras.texture);
  }
}

/** `slots` rise. Those that lie close together go up as one run. */
function uploadSlots(gpu: Gpu, copies: Copy[], slots: Int32Array, statics: Statics, scene: Scene): void {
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
      upload(gpu, copies, chunk, runs[at - 1], runs[at + 1], runs[at]);
  }
}

/** In id order, which reads the stores in sequence. Slot by slot, every field would miss the cache. */
function uploadAll(gpu: Gpu, copies: Copy[], statics: Statics, scene: Scene): void {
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
    scatter(chunk.records, all.records, RECORD, chunk.ids, count, slots);
    if (all.extras.length > 0) scatter(chunk.extras, all.extras, EXTRAS, chunk.ids, count, slots);
  }
  upload(gpu, copies, all, 0, size, 0);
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

/** Sends the records `first..end` of `source` to `slot` and on. */
function upload(
  gpu: Gpu,
  copies: Copy[],
  source: Pick<Quads, 'records' | 'extras'>,
  first: number,
  end: number,
  slot: number,
): void {
  for (const copy of copies) {
    writeTable(
      gpu,
      copy.records,
      source.records.subarray(first * RECORD),
      ((end - first) * RECORD) / 4,
      (slot * RECORD) / 4,
    );
    if (source.extras.length > 0)
      writeTable(
        gpu,
        copy.extras,
        source.extras.subarray(first * EXTRAS),
        ((end - first) * EXTRAS) / 4,
        (slot * EXTRAS) / 4,
      );
  }
}
