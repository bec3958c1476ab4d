import { checkNumber, checkNumbers, show } from '../../components/ecs/checks.ts';
import type { ShaderUniform, UniformValue } from '../../components/resources/shaders.ts';
import { type ImageSource, readPixels } from '../images/read-pixels.ts';

type Given = number | ArrayLike<number> | ImageSource;

/** A function is called whenever the shader is drawn. */
export type Uniform = Given | (() => Given);

function typeOf(name: string, given: unknown): ShaderUniform['type'] {
  if (typeof given === 'number') return 'float';
  if (typeof given === 'object' && given && !('length' in given)) return 'sampler2D';
  const length = typeof given === 'object' && (given as ArrayLike<number> | null)?.length;
  if (length === 2 || length === 3 || length === 4) return `vec${length}`;
  throw new TypeError(`${name} is ${show(given)}. Give a number, an array of 2 to 4, or an image.`);
}

function copyValue(name: string, type: ShaderUniform['type'], given: Given): UniformValue {
  if (typeOf(name, given) !== type) throw new TypeError(`${name} began as a ${type}. Keep to that type.`);
  if (typeof given === 'number') {
    checkNumber(name, given);
    return given;
  }
  if ('length' in given) {
    checkNumbers(name, given, given.length);
    return Array.from(given);
  }
  try {
    const { width, height, data } = readPixels(given);
    return { width, height, data: new Uint8Array(data) };
  } catch (cause) {
    throw new TypeError(`${name}: ${(cause as Error).message}`, { cause });
  }
}

/** Throws for a bad first value. If a function goes wrong later, in mid-draw, it is logged once and its last value stays. */
export function readUniform(name: string, uniform: Uniform): ShaderUniform {
  let given = typeof uniform === 'function' ? uniform() : uniform;
  if ('value' in Object(given))
    throw new TypeError(`${name} is { value }. Give the value, or a function that returns it.`);
  const type = typeOf(name, given);
  let value = copyValue(name, type, given);
  if (typeof uniform !== 'function') return { type, read: () => value };

  let hasFailed = false;
  function read(): UniformValue {
    try {
      const latest = (uniform as () => Given)();
      if (type !== 'sampler2D' || latest !== given) value = copyValue(name, type, latest);
      given = latest;
    } catch (cause) {
      if (!hasFailed) console.error(new Error(`${name} keeps its last value. ${String(cause)}`, { cause }));
      hasFailed = true;
    }
    return value;
  }
  return { type, read };
}
