import createREGL, { type Regl, type Texture2D } from 'regl';
import { EXTENSIONS } from '../../systems/render/gpu.ts';
import { handleOf } from '../../systems/render/raw-texture.ts';
import { isWebGL2 } from '../../systems/render/shader-text.ts';
import { asWebGL1 } from './as-webgl1.ts';
import type { Context } from './context.ts';
import { copyContext } from './copy-context.ts';
import { depthsFromZero, type Extensions } from './settings.ts';
import { actingMethods, type Methods, notingMethods } from './shared-methods.ts';
import { createSharedState, enter, forget, putPipeline, type Terms } from './shared-state.ts';
import type { Watch } from './watch-context.ts';

/** A regl on a context that someone else draws with too. Neither sees the other's state. */
interface SharedContext {
  regl: Regl;
  /** Runs many calls for the price of one change of state. A call outside any visit is a visit by itself. */
  visit<Result>(action: () => Result, terms?: Terms): Result;
  /** A regl texture that reads the host's during the next visit. */
  borrow(texture: WebGLTexture): Texture2D;
  destroy(): void;
}

/** Methods that neither depend on state nor change it. */
const STATELESS = /^(isContextLost|create|get(?!Parameter))/;

/** `clipsFromZero` is for a host that has set EXT_clip_control's depths from 0 to 1, as reversed depth needs. */
export function shareContext(host: Context, watch?: Watch, clipsFromZero = false): SharedContext {
  const gl = isWebGL2(host) ? asWebGL1(host) : host;
  // A restored context has new extension objects, but regl's commands hold on to the first that they saw.
  const extensions = getExtensions(gl);
  const state = createSharedState(host, extensions, watch);
  if (clipsFromZero) state.pipeline.set(depthsFromZero(host), [false]);

  function visit<Result>(action: () => Result, terms: Terms = {}): Result {
    if (state.terms || host.isContextLost()) return action();
    if (!state.vertexArray) {
      Object.assign(extensions, getExtensions(gl));
      state.vertexArray = extensions.vertexArrays.createVertexArrayOES();
    }
    state.terms = terms;
    try {
      enter(host, state);
      return action();
    } finally {
      state.terms = undefined;
      // The host may delete its texture before the next visit.
      state.borrowed.clear();
      state.cache.restore();
    }
  }

  /** On a lost context they do nothing, as GL's own would. */
  function visiting(methods: Methods): Methods {
    const entries = Object.entries(methods).map(([name, method]) => [
      name,
      (...args: never[]) =>
        state.terms ? method(...args) : host.isContextLost() ? null : visit(() => method(...args)),
    ]);
    return Object.fromEntries(entries);
  }

  const sharedInstancing = visiting({
    vertexAttribDivisorANGLE: (index, divisor) =>
      extensions.instancing.vertexAttribDivisorANGLE(index, divisor),
    drawArraysInstancedANGLE(mode, first, count, instances) {
      putPipeline(host, state);
      extensions.instancing.drawArraysInstancedANGLE(mode, first, count, instances);
    },
    drawElementsInstancedANGLE(mode, count, type, offset, instances) {
      putPipeline(host, state);
      extensions.instancing.drawElementsInstancedANGLE(mode, count, type, offset, instances);
    },
  });

  const standIn = copyContext(gl);
  const stateful = Object.entries(standIn).filter(
    ([name, member]) => typeof member === 'function' && !STATELESS.test(name),
  );
  Object.assign(
    standIn,
    visiting({ ...Object.fromEntries(stateful), ...actingMethods(gl, state) }),
    notingMethods(state),
    {
      getExtension: (name: string) =>
        /^angle_instanced/i.test(name) ? sharedInstancing : gl.getExtension(name),
    },
  );
  Object.defineProperties(standIn, {
    drawingBufferWidth: { get: () => state.terms?.targetSize?.width ?? host.drawingBufferWidth },
    drawingBufferHeight: { get: () => state.terms?.targetSize?.height ?? host.drawingBufferHeight },
    canvas: { value: firstToHear(host.canvas) },
  });

  const regl = visit(() => createREGL({ gl: standIn, extensions: EXTENSIONS }));
  regl.on('lost', () => forget(state, () => true));
  let placeholder: Texture2D | undefined;

  function borrow(texture: WebGLTexture): Texture2D {
    placeholder ??= regl.texture();
    state.borrowed.set(handleOf(placeholder), texture);
    return placeholder;
  }

  function destroy(): void {
    visit(() => regl.destroy());
    if (state.vertexArray) extensions.vertexArrays.deleteVertexArrayOES(state.vertexArray);
  }

  return { regl, visit, borrow, destroy };
}

const getExtensions = (gl: WebGLRenderingContext): Extensions => ({
  vertexArrays: gl.getExtension('OES_vertex_array_object') as OES_vertex_array_object,
  instancing: gl.getExtension('ANGLE_instanced_arrays') as ANGLE_instanced_arrays,
  drawBuffers: gl.getExtension('WEBGL_draw_buffers'),
});

/** Capturing listeners run before the game's, which may draw the moment that the context is back. */
function firstToHear(canvas: EventTarget): Partial<EventTarget> {
  return {
    addEventListener: (type, listener) => canvas.addEventListener(type, listener, true),
    removeEventListener: (type, listener) => canvas.removeEventListener(type, listener, true),
  };
}
