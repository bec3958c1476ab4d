import type { Texture2D } from 'regl';
import type { Shader, UniformImage, UniformValue } from '../../components/resources/shaders.ts';
import type { Destroyable, Gpu } from './gpu.ts';

/** The uniforms of a game's shader, on one context. */
export interface ShaderUniforms extends Destroyable {
  /** For a regl command. */
  uniforms: Record<string, () => unknown>;
  /** Asks the game's functions, and uploads the images that have changed. Call it outside a draw. */
  update(): void;
}

const isImage = (value: UniformValue): value is UniformImage => typeof value === 'object' && 'data' in value;
const isPowerOfTwo = (side: number): boolean => (side & (side - 1)) === 0;

function createTexture({ regl }: Gpu, image: UniformImage): Texture2D {
  // WebGL1 can neither repeat nor mipmap other sizes.
  const tiles = isPowerOfTwo(image.width) && isPowerOfTwo(image.height);
  const min = tiles ? 'linear mipmap linear' : 'linear';
  return regl.texture({
    ...image,
    flipY: true,
    mag: 'linear',
    min,
    mipmap: tiles,
    wrap: tiles ? 'repeat' : 'clamp',
  });
}

export function createShaderUniforms(gpu: Gpu, shader: Shader): ShaderUniforms {
  const names = Object.keys(shader.uniforms);
  const values = new Map<string, UniformValue>();
  const textures = new Map<string, Texture2D>();

  function update(): void {
    for (const name of names) {
      const value = shader.uniforms[name].read();
      if (isImage(value) && value !== values.get(name)) {
        textures.get(name)?.destroy();
        textures.set(name, createTexture(gpu, value));
        gpu.bytesUploaded += value.data.length;
      }
      values.set(name, value);
    }
  }

  return {
    uniforms: Object.fromEntries(names.map((name) => [name, () => textures.get(name) ?? values.get(name)])),
    update,
    destroy: () => textures.forEach((texture) => texture.destroy()),
  };
}
