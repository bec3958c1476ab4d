import type { Texture2D } from 'regl';
import { type Gpu, own } from './gpu.ts';
import { uploadRectangle } from './raw-texture.ts';

/** In texels. */
export const TABLE_WIDTH = 4096;

/** A long array on the GPU, folded into a texture, since a WebGL1 shader can index nothing else. */
export interface Table {
  texture: Texture2D;
  type: 'float' | 'uint8';
  rows: number;
}

export function createTable(gpu: Gpu, type: Table['type'] = 'float'): Table {
  return { texture: own(gpu, gpu.regl.texture({ width: TABLE_WIDTH, height: 1, type })), type, rows: 1 };
}

/** Makes room for `texels`, with `spare` to grow into. Returns true if that emptied the table. */
export function reserveTable(gpu: Gpu, table: Table, texels: number, spare = 1.05): boolean {
  const needed = Math.ceil(texels / TABLE_WIDTH);
  if (needed <= table.rows && table.rows <= 8 * needed + 32) return false;
  const { maxTextureSize } = gpu.regl.limits;
  if (needed > maxTextureSize) {
    throw new RangeError(
      `This GPU's textures hold at most ${(maxTextureSize * TABLE_WIDTH) / 4} billboards. Draw fewer at once.`,
    );
  }
  table.rows = Math.min(Math.max(Math.ceil(needed * spare), 1), maxTextureSize);
  table.texture({ width: TABLE_WIDTH, height: table.rows, type: table.type });
  return true;
}

/** Writes `texels` from the start of `data`, at texel `first` of the table. */
export function writeTable(
  gpu: Gpu,
  table: Table,
  data: Float32Array | Uint8Array,
  texels: number,
  first = 0,
): void {
  for (let done = 0; done < texels;) {
    const x = (first + done) % TABLE_WIDTH;
    const y = Math.floor((first + done) / TABLE_WIDTH);
    const width = Math.min(TABLE_WIDTH - x, texels - done);
    const height = width === TABLE_WIDTH ? Math.floor((texels - done) / TABLE_WIDTH) : 1;
    uploadRectangle(gpu, table.texture, done ? data.subarray(done * 4) : data, [x, y, width, height]);
    done += width * height;
  }
}

export function fillTable(gpu: Gpu, table: Table, data: Float32Array | Uint8Array, texels: number): void {
  reserveTable(gpu, table, texels);
  writeTable(gpu, table, data, texels);
}

/** The two uniforms by which a shader reads a table: `name` and `nameRows`. */
export function tableUniforms(name: string, table: () => Table): Record<string, () => unknown> {
  return { [name]: () => table().texture, [`${name}Rows`]: () => table().rows };
}
