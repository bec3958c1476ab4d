import type { Texture2D } from 'regl';
import type { Gpu } from './gpu.ts';

/** The one place that reaches into regl: what it knows of a texture but leaves out of its types. */
interface TextureInside {
  texture: WebGLTexture;
  format: number;
  type: number;
  /** Returns the texture unit. */
  bind(): number;
  unbind(): void;
}

const insideOf = (texture: Texture2D): TextureInside =>
  (texture as Texture2D & { _texture: TextureInside })._texture;

/** For handing a texture to another renderer on the same context. */
export const handleOf = (texture: Texture2D): WebGLTexture => insideOf(texture).texture;

/**
 * Rows run from the start of `data`. regl's `subimage` allocates and binds twice, and streaming needs a thousand
 * uploads a tick.
 */
export function uploadRectangle(
  gpu: Gpu,
  texture: Texture2D,
  data: Uint8Array | Uint16Array | Float32Array,
  [x, y, width, height]: number[],
  level = 0,
): void {
  const gl = gpu.regl._gl;
  const inside = insideOf(texture);
  gl.activeTexture(gl.TEXTURE0 + inside.bind());
  // These stay as the game's last upload left them.
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  if (height > 1) gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  gl.texSubImage2D(gl.TEXTURE_2D, level, x, y, width, height, inside.format, inside.type, data);
  inside.unbind();
  gpu.bytesUploaded += Math.min(width * height * 4 * data.BYTES_PER_ELEMENT, data.byteLength);
}
