import { createPasses, type Passes } from '../queue/batches.ts';
import type { Queue } from '../queue/draw-list.ts';
import { EXTRAS, RECORD } from '../view/quads.ts';
import type { View } from '../view/view.ts';
import { type Gpu, release } from './gpu.ts';
import { createTable, fillTable, reserveTable, type Table, writeTable } from './table.ts';

/** What one view has on the GPU. Each camera keeps its own, so that passes of several can take turns. */
export interface ViewTables {
  order: Table;
  records: Table;
  extras: Table;
  clusters: Table;
  passes: Passes;
  /** The tick that these hold. */
  tick: number;
}

export function createViewTables(gpu: Gpu): ViewTables {
  const [records, extras, clusters] = [createTable(gpu), createTable(gpu), createTable(gpu)];
  return { order: createTable(gpu, 'uint8'), records, extras, clusters, passes: createPasses(), tick: 0 };
}

export function releaseViewTables(gpu: Gpu, { order, records, extras, clusters }: ViewTables): void {
  for (const table of [order, records, extras, clusters]) release(gpu, table.texture);
}

export function uploadView(
  gpu: Gpu,
  tables: ViewTables,
  { quads, shared, rotations }: View,
  queue: Queue,
): void {
  fillTable(gpu, tables.records, quads.records, (quads.count * RECORD) / 4);
  if (quads.extras.length > 0) fillTable(gpu, tables.extras, quads.extras, (quads.count * EXTRAS) / 4);
  // The rotations of single members follow the clusters' own records, in one table.
  reserveTable(gpu, tables.clusters, ((shared.count + rotations.count) * RECORD) / 4);
  writeTable(gpu, tables.clusters, shared.records, (shared.count * RECORD) / 4);
  writeTable(
    gpu,
    tables.clusters,
    rotations.records,
    (rotations.count * RECORD) / 4,
    (shared.count * RECORD) / 4,
  );
  fillTable(gpu, tables.order, new Uint8Array(queue.order.buffer), queue.count);
}
