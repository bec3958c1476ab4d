import type { DrawCommand, Texture2D } from 'regl';
import frag from '../../shaders/wake.frag.glsl?raw';
import vert from '../../shaders/wake.vert.glsl?raw';
import { type Destroyable, type Gpu, own, uploadRectangle } from './gpu.ts';

/** In texels. shaders/quad.glsl has the same number. */
const WIDTH = 4096;

/** A long array on the GPU, folded into a texture, since a WebGL1 shader can index nothing else. */
export interface Table {
  texture: Texture2D;
  type: 'float' | 'uint8';
  rows: number;
}

export function createTable(gpu: Gpu, type: Table['type'] = 'float'): Table {
  return { texture: own(gpu, gpu.regl.texture({ width: WIDTH, height: 1, type })), type, rows: 1 };
}

/** Of four texels each. */
export const mostRecords = ({ regl }: Gpu): number => (regl.limits.maxTextureSize * WIDTH) / 4;

/** Makes room for `texels`, with `spare` to grow into. Returns true if that emptied the table. */
export function reserveTable(gpu: Gpu, table: Table, texels: number, spare = 1.05): boolean {
  const needed = Math.ceil(texels / WIDTH);
  if (needed <= table.rows && table.rows <= 8 * needed + 32) return false;
  const { maxTextureSize } = gpu.regl.limits;
  if (needed > maxTextureSize) {
    throw new RangeError(
      `This GPU's textures hold at most ${mostRecords(gpu)} billboards. Draw fewer at once.`,
    );
  }
  table.rows = Math.min(Math.max(Math.ceil(needed * spare), 1), maxTextureSize);
  table.texture({ width: WIDTH, height: table.rows, type: table.type });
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
  for (let done = 0; done < texels; ) {
    const x = (first + done) % WIDTH;
    const y = Math.floor((first + done) / WIDTH);
    const width = Math.min(WIDTH - x, texels - done);
    const height = width === WIDTH ? Math.floor((texels - done) / WIDTH) : 1;
    uploadRectangle(gpu, table.texture, done ? data.subarray(done * 4) : data, [x, y, width, height]);
    done += width * height;
  }
}

/** Draws nothing with the table. Until some draw has used it, ANGLE on Vulkan queues writes at a quadratic cost. */
export function wakeTable({ regl }: Gpu, { texture }: Table): void {
  const command = regl({ vert, frag, uniforms: { table: texture }, primitive: 'points', count: 1 });
  command();
  (command as DrawCommand & Destroyable).destroy();
}

export function fillTable(gpu: Gpu, table: Table, data: Float32Array | Uint8Array, texels: number): void {
  reserveTable(gpu, table, texels);
  writeTable(gpu, table, data, texels);
}

/** The two uniforms by which a shader reads a table: `name` and `nameRows`. */
export function tableUniforms(name: string, table: () => Table): Record<string, () => unknown> {
  return { [name]: () => table().texture, [`${name}Rows`]: () => table().rows };
}
