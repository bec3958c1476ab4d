import type { Gpu } from '../render/gpu.ts';
import { createTable, reserveTable, type Table, writeTable } from '../render/table.ts';
import { type Capture, createCapture, createTarget, type Targets } from './capture.ts';
import { type Cell, LEAST_CELL, largestCell } from './cells.ts';
import type { GpuPart } from './gpu-body.ts';

/** One renderer's copy of the dynamic cells. */
export interface CellAtlas {
  size: number;
  targets: Targets;
  capture: Capture;
  /** Four texels per cell, by id. */
  table: Table;
  drawn: WeakSet<Cell>;
}

/** Along each side of a pixel. */
const SAMPLES = 2;

/** What `createCellAtlas` takes: two RGBA atlases, and a scratch target with 16 bits of depth. */
export const cellAtlasBytes = (size: number): number =>
  size ** 2 * 8 + (SAMPLES * largestCell(size)) ** 2 * 6;

export function createCellAtlas(gpu: Gpu, size: number): CellAtlas {
  const targets = { color: createTarget(gpu, size), surface: createTarget(gpu, size) };
  const table = createTable(gpu);
  reserveTable(gpu, table, (size / LEAST_CELL) ** 2 * 4, 1);
  const capture = createCapture(gpu, targets, largestCell(size), SAMPLES);
  return { size, targets, capture, table, drawn: new WeakSet() };
}

export function drawCell(gpu: Gpu, atlas: CellAtlas, cell: Cell, parts: GpuPart[]): void {
  atlas.capture(cell.body, parts, cell, cell);
  writeTable(gpu, atlas.table, describeCell(cell, atlas.size), 4, cell.id * 4);
  atlas.drawn.add(cell);
}

function describeCell({ right, up, window, x, y, pixels, body }: Cell, size: number): Float32Array {
  const { foot, halfHeight } = body.bounds;
  const square = [x / size, y / size, pixels / size, pixels];
  return Float32Array.of(...right, foot, ...up, halfHeight, ...window, ...square);
}
