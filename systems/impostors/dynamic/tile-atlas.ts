import { isTranslucent } from '../../../components/resources/model.ts';
import type { Gpu } from '../../render/gpu.ts';
import { createTable, reserveTable, type Table, writeTable } from '../../render/table.ts';
import { type Capture, createCapture, createTarget, type Targets } from '../mesh/capture.ts';
import type { GpuPart } from '../mesh/gpu-model.ts';
import { LEAST_TILE, largestTile, type Tile } from './tiles.ts';

/** One renderer's copy of the dynamic tiles. */
export interface TileAtlas {
  size: number;
  targets: Targets;
  capture: Capture;
  /** Four texels per tile, by id. */
  table: Table;
  drawn: WeakSet<Tile>;
}

/** Along each side of a pixel. */
const SAMPLES = 2;

/** What `createTileAtlas` takes: two RGBA atlases, and a scratch target with 16 bits of depth. */
export const tileAtlasBytes = (size: number): number =>
  size ** 2 * 8 + (SAMPLES * largestTile(size)) ** 2 * 6;

export function createTileAtlas(gpu: Gpu, size: number): TileAtlas {
  const targets = { color: createTarget(gpu, size), surface: createTarget(gpu, size) };
  const table = createTable(gpu);
  reserveTable(gpu, table, (size / LEAST_TILE) ** 2 * 4, 1);
  const capture = createCapture(gpu, targets, largestTile(size), SAMPLES);
  return { size, targets, capture, table, drawn: new WeakSet() };
}

export function drawTile(gpu: Gpu, atlas: TileAtlas, tile: Tile, parts: GpuPart[]): void {
  atlas.capture(tile.model, parts, tile, tile);
  writeTable(gpu, atlas.table, describeTile(tile, atlas.size), 4, tile.id * 4);
  atlas.drawn.add(tile);
}

function describeTile({ right, up, window, x, y, pixels, model }: Tile, size: number): Float32Array {
  const { foot, halfHeight } = model.bounds;
  const square = [x / size, y / size, pixels / size, isTranslucent(model) ? -pixels : pixels];
  return Float32Array.of(...right, foot, ...up, halfHeight, ...window, ...square);
}
