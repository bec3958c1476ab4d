import type { Context } from './context.ts';
import {
  forget,
  putFramebuffer,
  putPipeline,
  putTexture,
  putUnit,
  type SharedState,
} from './shared-state.ts';
import type { Setting, Values } from './state-cache.ts';

export type Methods = Record<string, (...args: never[]) => unknown>;

/** regl sets these whenever it starts, but no billboard depends on them, so the host's values can stay. */
// biome-ignore format: a list of words
const UNUSED = [
  'blendColor', 'hint', 'lineWidth', 'polygonOffset', 'sampleCoverage',
  'stencilFunc', 'stencilMask', 'stencilOpSeparate', 'vertexAttrib4f',
];
const DELETES = ['deleteBuffer', 'deleteFramebuffer', 'deleteProgram', 'deleteRenderbuffer', 'deleteTexture'];

/** Replacements for the methods that only take a note for the next draw. */
export function notingMethods({ settings, pipeline, pending }: SharedState): Methods {
  function note(setting: Setting, values: Values): void {
    pipeline.set(setting, values);
    pending.add(setting);
  }
  function toggle(capability: number, on: boolean): void {
    note(settings.switches.get(capability) as Setting, [on]);
    // These two are passed over while their test is off.
    for (const name of ['scissor', 'cullFace']) {
      if (on && pipeline.has(settings.pipeline[name])) pending.add(settings.pipeline[name]);
    }
  }

  const methods: Methods = {
    enable: (capability: number) => toggle(capability, true),
    disable: (capability: number) => toggle(capability, false),
  };
  for (const name of UNUSED) methods[name] = () => {};
  for (const [name, setting] of Object.entries(settings.pipeline))
    methods[name] = (...values) => note(setting, values);
  return methods;
}

/** Replacements for the methods that must keep the cache, or see to some state first. */
export function actingMethods(gl: Context, state: SharedState): Methods {
  const { cache, settings } = state;
  const clearValues = new Map<Setting, Values>();
  const pixelStore = new Map<Setting, Values>();
  const putAll = (list: Iterable<[Setting, Values]>): void => {
    for (const [setting, values] of list) cache.put(setting, values);
  };

  function bind(binding: Setting, object: unknown): void {
    state.bindings.set(binding, object);
    cache.put(binding, [object]);
  }

  const methods: Methods = {
    useProgram: (program: WebGLProgram) => bind(settings.program, program),
    bindRenderbuffer: (_target: number, buffer: WebGLRenderbuffer) => bind(settings.renderbuffer, buffer),
    bindBuffer: (target: number, buffer: WebGLBuffer) =>
      target === gl.ARRAY_BUFFER ? bind(settings.arrayBuffer, buffer) : gl.bindBuffer(target, buffer),
    bindFramebuffer(_target: number, framebuffer: WebGLFramebuffer | null) {
      state.framebuffer = framebuffer;
      putFramebuffer(state);
    },
    activeTexture(unit: number) {
      state.unit = unit - gl.TEXTURE0;
      putUnit(gl, state);
    },
    bindTexture(target: number, texture: WebGLTexture | null) {
      const unit = settings.units[state.unit];
      const binding = target === gl.TEXTURE_2D ? unit.flat : unit.cube;
      if (!texture) return void state.textures.delete(binding);
      state.textures.set(binding, { unit, texture });
      putTexture(state, unit, binding, texture);
    },
    pixelStorei(name: number, value: unknown) {
      // regl also sets the alignment of reads, but always to the one that they are given anyway.
      const setting = settings.pixelStore.get(name);
      if (setting) pixelStore.set(setting, [value]);
    },
  };

  function precede(names: string[], prepare: (first: unknown) => void): void {
    for (const name of names) {
      methods[name] = (...args) => {
        prepare(args[0]);
        return (gl as unknown as Methods)[name](...args);
      };
    }
  }
  precede(DELETES, (deleted) => {
    forget(state, (object) => object === deleted);
    // The host may have it bound, as three.js has the textures that it draws with.
    cache.forget(deleted);
  });
  precede(['texImage2D', 'texSubImage2D'], () => {
    putAll(pixelStore);
    putAll(settings.unknownToUploads);
  });
  precede(['readPixels'], () => putAll(settings.unknownToReads));
  precede(['drawArrays', 'drawElements'], () => putPipeline(gl, state));
  precede(['clear'], () => {
    putPipeline(gl, state);
    putAll(clearValues);
  });
  for (const [name, setting] of Object.entries(settings.clearValues))
    methods[name] = (...values) => clearValues.set(setting, values);
  return methods;
}
