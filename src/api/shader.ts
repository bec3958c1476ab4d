import type { World } from 'bitecs';
import { checkNumber, checkOptionNames, checkString, show } from '../../components/ecs/checks.ts';
import {
  dropShader,
  getShader,
  getShaderTable,
  putShader,
  type ShaderId,
  type ShaderUniform,
} from '../../components/resources/shaders.ts';
import { prefixed, prefixNames } from '../materials/prefix-names.ts';
import { readUniform, type Uniform } from '../materials/read-uniform.ts';

export interface ShaderOptions {
  /** The id follows from it. */
  key: string;
  /** GLSL that defines `vec3 displace(Corner corner)`. */
  vertex?: string;
  /** GLSL that defines `void shade(inout Surface surface)`. */
  fragment?: string;
  /** They are declared for you, in both. */
  uniforms?: Record<string, Uniform>;
  /** The longest offset that `displace` gives, in world units. Longer ones are cut to it. Defaults to 1. */
  reach?: number;
}

/** The rest of a GPU's 16 texture units hold the atlas, the lights and the shadows. */
const MOST_IMAGES = 4;

function readUniforms(key: string, given: Record<string, Uniform>): Record<string, ShaderUniform> {
  if (typeof given !== 'object' || !given)
    throw new TypeError(`uniforms is ${show(given)}. Give an object, such as { time: () => clock }.`);
  const uniforms: Record<string, ShaderUniform> = {};
  for (const [name, uniform] of Object.entries(given)) {
    if (!/^(?!gl_|.*__)[a-z_]\w*$/i.test(name))
      throw new TypeError(
        `"${name}" can't name a uniform in GLSL. Use letters, digits and single underscores.`,
      );
    uniforms[prefixed(name)] = readUniform(`Uniform "${name}" of shader "${key}"`, uniform);
  }
  const images = Object.values(uniforms).filter(({ type }) => type === 'sampler2D').length;
  if (images > MOST_IMAGES)
    throw new RangeError(`Shader "${key}" has ${images} images. Give at most ${MOST_IMAGES}.`);
  return uniforms;
}

/** Returns an id for `addMaterial`. Giving the key again replaces the whole shader, and keeps the id. */
export function addShader(world: World, options: ShaderOptions): ShaderId {
  const table = getShaderTable(world);
  checkOptionNames('addShader', options, ['key', 'vertex', 'fragment', 'uniforms', 'reach']);
  const { key, vertex, fragment, uniforms: given = {}, reach = 1 } = options ?? {};
  checkString('key', key ?? null);
  checkString('vertex', vertex);
  checkString('fragment', fragment);
  checkNumber('reach', reach, 0);
  if (!vertex && !fragment)
    throw new TypeError(`Shader "${key}" has no code. Give vertex, fragment or both.`);
  const uniforms = readUniforms(key, given);
  const read = (stage: string, text: string | undefined, signature: string): string | undefined =>
    text && prefixNames(`The ${stage} code of shader "${key}"`, text, signature, Object.keys(given));
  return putShader(table, key, {
    vertex: read('vertex', vertex, 'vec3 displace(Corner corner)'),
    fragment: read('fragment', fragment, 'void shade(inout Surface surface)'),
    uniforms,
    reach: vertex ? reach : 0,
  });
}

/** Frees a shader. Billboards that still name it are hidden and counted as skipped. */
export function removeShader(world: World, id: ShaderId): void {
  dropShader(getShaderTable(world), getShader(world, id));
}
