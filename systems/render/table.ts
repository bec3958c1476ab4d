import type { Texture2D } from 'regl';
import { type Gpu, own } from './gpu.ts';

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

/** Makes room for `texels`, with `spare` to grow into. Returns true if that emptied the table. */
export function reserveTable(gpu: Gpu, table: Table, texels: number, spare = 1.05): boolean {
  const needed = Math.ceil(texels / WIDTH);
  if (needed <= table.rows && table.rows <= 8 * needed + 32) return false;
  const { maxTextureSize } = gpu.regl.limits;
  if (needed > maxTextureSize) {
    throw new RangeError(
      `This GPU's textures hold at most ${(maxTextureSize * WIDTH) / 4} billboards. Draw fewer at once.`,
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
  if (texels === 0) return;
  // regl's own `subimage` takes twice as long, and a streamed world makes a thousand small uploads a tick.
  const gl = gpu.regl._gl;
  const { _texture: inside } = table.texture as Texture2D & { _texture: { bind(): number; unbind(): void } };
  gl.activeTexture(gl.TEXTURE0 + inside.bind());
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  const type = table.type === 'float' ? gl.FLOAT : gl.UNSIGNED_BYTE;
  for (let done = 0; done < texels; ) {
    const x = (first + done) % WIDTH;
    const y = Math.floor((first + done) / WIDTH);
    const width = Math.min(WIDTH - x, texels - done);
    const height = width === WIDTH ? Math.floor((texels - done) / WIDTH) : 1;
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      x,
      y,
      width,
      height,
      gl.RGBA,
      type,
      done ? data.subarray(done * 4) : data,
    );
    done += width * height;
  }
  inside.unbind();
  gpu.bytesUploaded += texels * 4 * data.BYTES_PER_ELEMENT;
}

export function fillTable(gpu: Gpu, table: Table, data: Float32Array | Uint8Array, texels: number): void {
  reserveTable(gpu, table, texels);
  writeTable(gpu, table, data, texels);
}

/** The two uniforms by which a shader reads a table: `name` and `nameRows`. */
export function tableUniforms(name: string, table: () => Table): Record<string, () => unknown> {
  return { [name]: () => table().texture, [`${name}Rows`]: () => table().rows };
}
