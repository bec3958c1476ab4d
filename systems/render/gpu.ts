import type { Regl, Texture2D } from 'regl';

/** What regl must be made with. */
export const EXTENSIONS = ['ANGLE_instanced_arrays', 'OES_texture_float', 'OES_standard_derivatives'];

export function checkExtensions(regl: Regl): void {
  const missing = EXTENSIONS.filter((name) => !regl.hasExtension(name));
  if (missing.length > 0) {
    throw new Error(
      `This regl lacks ${missing.join(', ')}. Make it with createREGL({ extensions: EXTENSIONS }).`,
    );
  }
}

export interface Destroyable {
  destroy(): void;
}

/** One RenderSystem's hold on a context. A restored context gets a new one. */
export interface Gpu {
  regl: Regl;
  /** Every regl object that was made, so that none is forgotten. */
  owned: Set<Destroyable>;
  /** Since the start of this call to RenderSystem. */
  draws: number;
  bytesUploaded: number;
}

export const createGpu = (regl: Regl): Gpu => ({ regl, owned: new Set(), draws: 0, bytesUploaded: 0 });

export function releaseAll(gpu: Gpu): void {
  for (const resource of gpu.owned) release(gpu, resource);
}

export function own<Resource extends Destroyable>(gpu: Gpu, resource: Resource): Resource {
  gpu.owned.add(resource);
  return resource;
}

export function release(gpu: Gpu, resource: Destroyable | undefined): void {
  if (resource && gpu.owned.delete(resource)) resource.destroy();
}

/** What regl knows of a texture but leaves out of its types. `bind` returns the texture unit. */
interface TextureInside {
  format: number;
  type: number;
  bind(): number;
  unbind(): void;
}

/** Rows run from the start of `data`. regl's `subimage` allocates and binds twice, and streaming needs a thousand uploads a tick. */
export function uploadRectangle(
  gpu: Gpu,
  texture: Texture2D,
  data: Uint8Array | Float32Array,
  rectangle: number[],
  level = 0,
): void {
  const gl = gpu.regl._gl;
  const { _texture: inside } = texture as Texture2D & { _texture: TextureInside };
  const width = rectangle[2];
  const height = rectangle[3];

  gl.activeTexture(gl.TEXTURE0 + inside.bind());
  // These stay as the game's last upload left them.
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  if (height > 1) gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  gl.texSubImage2D(
    gl.TEXTURE_2D,
    level,
    rectangle[0],
    rectangle[1],
    width,
    height,
    inside.format,
    inside.type,
    data,
  );
  inside.unbind();
  gpu.bytesUploaded += Math.min(width * height * 4 * data.BYTES_PER_ELEMENT, data.byteLength);
}
