import { SAME_AS_TICKED } from '../../components/roster.ts';
import type { Scene } from '../billboard/place.ts';
import {
  CENTRE,
  CHUNK,
  clearQuads,
  EXTRAS,
  type Quads,
  HIDDEN,
  OPACITY,
  RECORD,
} from '../billboard/quads.ts';
import type { View } from '../billboard/view.ts';
import { CLUSTER_SIZE, clusterOf, REMEMBERED } from '../statics/clusters.ts';
import { writeRestRecords } from '../statics/rest-records.ts';
import type { Statics } from '../statics/statics.ts';
import type { Gpu } from './gpu.ts';
import { createTable, reserveTable, type Table, writeTable } from './table.ts';

/** The records of Static billboards, by slot. They live on the GPU alone, and are rebuilt from the stores. */
export interface RestTable {
  records: Table;
  extras: Table;
  /** By cluster: the version that the GPU has. */
  versions: Uint32Array;
  /** `Clusters.changes` at the last upload, and how many clusters have been found up to date since. */
  changesSeen: number;
  swept: number;
}

/** Clusters out of view that one upload refreshes, once the world is still. */
const CATCH_UP = 8;

export const createRestTable = (gpu: Gpu): RestTable => ({
  records: createTable(gpu),
  extras: createTable(gpu),
  versions: new Uint32Array(0),
  changesSeen: 0,
  swept: 0,
});

/**
 * Uploads the clusters that this view shares and that have changed. The others wait until they are seen, or
 * until ticks without changes have time for them, so that a later turn of the camera finds them ready.
 */
export function uploadRestRecords(
  gpu: Gpu,
  table: RestTable,
  statics: Statics,
  scene: Scene,
  { shared }: View,
): void {
  const { versions, members, changes } = statics.clusters;
  const extraTexels = scene.chunk.extras.length > 0 ? (members.length * EXTRAS) / 4 : 0;
  const emptied = [
    reserveTable(gpu, table.records, (members.length * RECORD) / 4, 1),
    reserveTable(gpu, table.extras, extraTexels, 1),
  ];
  if (emptied.includes(true) || table.versions.length !== versions.length)
    uploadAll(gpu, table, statics, scene);

  const stale: number[] = [];
  for (let index = 0; index < shared.count; index++) {
    if (table.versions[shared.ids[index]] !== versions[shared.ids[index]]) stale.push(shared.ids[index]);
  }
  if (table.changesSeen !== changes) table.swept = 0;
  else {
    for (; table.swept < versions.length && stale.length < CATCH_UP; table.swept++) {
      if (table.versions[table.swept] !== versions[table.swept]) stale.push(table.swept);
    }
  }
  table.changesSeen = changes;
  if (stale.length > 0) uploadChanges(gpu, table, statics, scene, stale);
}

function uploadChanges(gpu: Gpu, table: RestTable, statics: Statics, scene: Scene, stale: number[]): void {
  const { versions, lastChanged, members } = statics.clusters;
  const changedSlots: number[] = [];
  for (const cluster of stale) {
    const known = table.versions[cluster];
    table.versions[cluster] = versions[cluster];
    const first = cluster * CLUSTER_SIZE;
    if (versions[cluster] - known > REMEMBERED) {
      scene.chunk.ids.set(members.subarray(first, first + CLUSTER_SIZE));
      writeRecords(CLUSTER_SIZE, statics, scene);
      upload(gpu, table, scene.chunk, 0, first, CLUSTER_SIZE);
      continue;
    }
    for (let version = known; version < versions[cluster]; version++) {
      changedSlots.push(first + lastChanged[cluster * REMEMBERED + (version % REMEMBERED)]);
    }
  }
  for (let start = 0; start < changedSlots.length; start += CHUNK) {
    const slots = changedSlots.slice(start, start + CHUNK);
    scene.chunk.ids.set(slots.map((slot) => members[slot]));
    writeRecords(slots.length, statics, scene);
    for (let index = 0; index < slots.length; index++)
      upload(gpu, table, scene.chunk, index, slots[index], 1);
  }
}

/** In id order, which reads the stores in sequence. Cluster by cluster, every field would miss the cache. */
function uploadAll(gpu: Gpu, table: RestTable, statics: Statics, scene: Scene): void {
  const { slots, versions, regions } = statics.clusters;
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
  upload(gpu, table, all, 0, 0, size);
  table.versions = versions.slice();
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

function upload(
  gpu: Gpu,
  table: RestTable,
  { records, extras }: Pick<Quads, 'records' | 'extras'>,
  from: number,
  firstSlot: number,
  count: number,
): void {
  writeTable(
    gpu,
    table.records,
    records.subarray(from * RECORD),
    (count * RECORD) / 4,
    (firstSlot * RECORD) / 4,
  );
  if (extras.length > 0)
    writeTable(
      gpu,
      table.extras,
      extras.subarray(from * EXTRAS),
      (count * EXTRAS) / 4,
      (firstSlot * EXTRAS) / 4,
    );
}
