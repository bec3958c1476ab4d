import type { DrawList } from '../queue/draw-list.ts';
import { firstStaticEntry } from '../queue/entries.ts';
import { PART_NAMES, PART_WIDTHS, type PartName, type Records, usedPartNames } from '../view/record.ts';
import { forEachChangedRun, type StaticRecords } from '../view/static-records.ts';
import type { View } from '../view/view.ts';
import { type Gpu, release } from './gpu.ts';
import {
  createTable,
  fillTable,
  reserveTable,
  TABLE_WIDTH,
  type Table,
  tableUniforms,
  writeTable,
} from './table.ts';

type SectionName = PartName | 'records' | 'slim' | 'slimMaterial' | 'clusters' | 'rotations' | 'frames';

/** A run of floats that starts on a row of its own. Several share a table, since texture units are few. */
interface Section {
  name: SectionName;
  floats: Float32Array;
  texelsEach: number;
  count: number;
}

interface SectionedTable extends Table {
  firstRows: Partial<Record<SectionName, number>>;
}

/** What one view has on the GPU. Each camera keeps its own, so that passes of several can take turns. */
export interface ViewTables {
  order: Table;
  quads: SectionedTable;
  /** The view's tick that these hold. */
  tick: number;
}

/** A copy of the world's Static records. */
export interface StaticTable extends SectionedTable {
  /** Of the records, and of their sections. */
  version: number;
  layout: string;
}

/** Uploading this many unchanged slots costs about as much as another upload. */
const BRIDGED_SLOTS = 16;

export const createViewTables = (gpu: Gpu): ViewTables => ({
  order: createTable(gpu, 'uint8'),
  quads: { ...createTable(gpu), firstRows: {} },
  tick: 0,
});

export function releaseViewTables(gpu: Gpu, { order, quads }: ViewTables): void {
  release(gpu, order.texture);
  release(gpu, quads.texture);
}

export const createStaticTable = (gpu: Gpu): StaticTable => ({
  ...createTable(gpu),
  firstRows: {},
  version: 0,
  layout: '',
});

const recordSection = (name: SectionName, { records, recordSize }: Records, count: number): Section => ({
  name,
  floats: records,
  texelsEach: recordSize / 4,
  count,
});

function sectionsOf(list: Records, count: number): Section[] {
  const sections = [recordSection('records', list, count)];
  for (const name of usedPartNames(list))
    sections.push({ name, floats: list.parts[name], texelsEach: PART_WIDTHS[name] / 4, count });
  return sections;
}

/** Gives each section its rows. What the table held may be lost. */
function layOut(gpu: Gpu, table: SectionedTable, sections: Section[], spare?: number): void {
  let rows = 0;
  for (const { name, texelsEach, count } of sections) {
    table.firstRows[name] = rows;
    rows += Math.ceil((count * texelsEach) / TABLE_WIDTH);
  }
  reserveTable(gpu, table, rows * TABLE_WIDTH, spare);
}

function writeSection(
  gpu: Gpu,
  table: SectionedTable,
  { name, floats, texelsEach }: Section,
  first: number,
  end: number,
): void {
  const data = first > 0 ? floats.subarray(first * texelsEach * 4) : floats;
  writeTable(
    gpu,
    table,
    data,
    (end - first) * texelsEach,
    (table.firstRows[name] as number) * TABLE_WIDTH + first * texelsEach,
  );
}

export function uploadView(
  gpu: Gpu,
  tables: ViewTables,
  { quads, slim, clusters, rotations, frames, frameCount, tick }: View,
  list: DrawList,
): void {
  const sections = sectionsOf(quads, quads.count);
  sections.push(
    recordSection('slim', slim, slim.count),
    {
      name: 'slimMaterial',
      floats: slim.parts.material,
      texelsEach: 1,
      count: slim.usedParts ? slim.count : 0,
    },
    recordSection('clusters', clusters, clusters.count),
    recordSection('rotations', rotations, rotations.count),
    { name: 'frames', floats: frames, texelsEach: 1, count: frameCount / 4 },
  );
  layOut(gpu, tables.quads, sections);
  for (const section of sections)
    if (section.count > 0) writeSection(gpu, tables.quads, section, 0, section.count);
  fillTable(gpu, tables.order, new Uint8Array(list.order.buffer), list.count);
  tables.tick = tick;
}

/** Uploads what has changed, in view or not, so that no turn of the camera has to catch up. */
export function uploadStatics(gpu: Gpu, table: StaticTable, statics: StaticRecords): void {
  if (statics.changedIn <= table.version) return;
  // Room to spare must not be what runs into the GPU's limit.
  const texelsEach = sectionsOf(statics, 0).reduce((sum, section) => sum + section.texelsEach, 0);
  const mostSlots = Math.floor(gpu.regl.limits.maxTextureSize / texelsEach) * TABLE_WIDTH;
  const sections = sectionsOf(statics, Math.max(statics.count, Math.min(statics.ids.length, mostSlots)));
  const layout = sections.map(({ name, count }) => name + count).join();
  const write = (first: number, end: number): void => {
    for (const section of sections) writeSection(gpu, table, section, first, end);
  };
  if (layout === table.layout) {
    forEachChangedRun(statics, table.version, BRIDGED_SLOTS, write);
  } else {
    layOut(gpu, table, sections, 1);
    write(0, statics.count);
  }
  Object.assign(table, { layout, version: statics.version });
}

/** What shaders/quad.glsl reads of the tables. */
export function quadUniforms(
  view: () => View,
  tables: () => ViewTables,
  statics: StaticTable,
): Record<string, () => unknown> {
  const firstRow = (name: SectionName): number => tables().quads.firstRows[name] ?? 0;
  const uniforms = {
    ...tableUniforms('order', () => tables().order),
    ...tableUniforms('viewTable', () => tables().quads),
    ...tableUniforms('staticTable', () => statics),
  };
  uniforms.firstStaticEntry = () => firstStaticEntry(view());
  uniforms.firstSlimEntry = () => view().quads.count;
  uniforms.slimMaterialStart = () => firstRow('slimMaterial');
  uniforms.slimStart = () => firstRow('slim');
  uniforms.clustersStart = () => firstRow('clusters');
  uniforms.framesStart = () => firstRow('frames');
  uniforms.rotationsStart = () => firstRow('rotations');
  for (const name of PART_NAMES)
    uniforms[`${name}Starts`] = () => [firstRow(name), statics.firstRows[name] ?? 0];
  return uniforms;
}
