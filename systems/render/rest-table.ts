import { DRAWN } from '../../components/roster.ts';
import type { Scene } from '../billboard/place.ts';
import { CENTRE, clearQuads, EXTRAS, grown, HIDDEN, OPACITY, RECORD } from '../billboard/quads.ts';
import type { View } from '../billboard/view.ts';
import { CLUSTER_SIZE } from '../statics/clusters.ts';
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
}

export const createRestTable = (gpu: Gpu): RestTable => ({
  records: createTable(gpu),
  extras: createTable(gpu),
  versions: new Uint32Array(0),
});

/** Uploads the clusters that this view shares and that have changed. The others wait until they are seen. */
export function uploadRestRecords(
  gpu: Gpu,
  table: RestTable,
  statics: Statics,
  scene: Scene,
  { shared }: View,
): void {
  const { versions, lastChanged, members } = statics.clusters;
  if (table.versions.length < versions.length) table.versions = grown(table.versions, versions.length);
  if (reserveTable(gpu, table.records, (members.length * RECORD) / 4, 1)) table.versions.fill(0);
  const extraTexels = scene.chunk.extras.length > 0 ? (members.length * EXTRAS) / 4 : 0;
  if (reserveTable(gpu, table.extras, extraTexels, 1)) table.versions.fill(0);

  for (let index = 0; index < shared.count; index++) {
    const cluster = shared.ids[index];
    const changes = versions[cluster] - table.versions[cluster];
    if (changes === 0) continue;
    table.versions[cluster] = versions[cluster];
    if (changes === 1) uploadSlots(gpu, table, statics, scene, cluster, lastChanged[cluster], 1);
    else uploadSlots(gpu, table, statics, scene, cluster, 0, CLUSTER_SIZE);
  }
}

function uploadSlots(
  gpu: Gpu,
  table: RestTable,
  statics: Statics,
  scene: Scene,
  cluster: number,
  first: number,
  count: number,
): void {
  const { clusters } = statics;
  const { chunk } = scene;
  const { spheres, members } = clusters;
  const { x, y, z } = scene.stores.Transform;
  const firstSlot = cluster * CLUSTER_SIZE + first;
  while (chunk.count < count) chunk.ids[chunk.count] = members[firstSlot + chunk.count++];
  writeRestRecords(scene, statics.anyView, statics.moves);

  clearQuads(chunk);
  const { ids, records, groups, extras } = chunk;
  for (let index = 0, at = 0; index < count; index++, at += RECORD) {
    const eid = ids[index];
    records[at + CENTRE] += x[eid] - spheres[cluster * 4];
    records[at + CENTRE + 1] += y[eid] - spheres[cluster * 4 + 1];
    records[at + CENTRE + 2] += z[eid] - spheres[cluster * 4 + 2];
    // One that was removed since the tick has lost its fields, and would flash as a white square.
    if (groups[index] === HIDDEN || (scene.traits[eid] & DRAWN) !== DRAWN) records[at + OPACITY] = 0;
  }
  writeTable(gpu, table.records, records, (count * RECORD) / 4, (firstSlot * RECORD) / 4);
  if (extras.length > 0)
    writeTable(gpu, table.extras, extras, (count * EXTRAS) / 4, (firstSlot * EXTRAS) / 4);
}
