import type { Context } from './context.ts';
import { type Extensions, listSettings, type Settings, type Unit } from './settings.ts';
import { createStateCache, type Setting, type StateCache, type Values } from './state-cache.ts';
import type { Watch } from './watch-context.ts';

/** What a host can say about one visit to its context. */
export interface Terms {
  /** Slow settings need no asking, and are left at GL's defaults. */
  assumesDefaults?: boolean;
  /** Whether the host's scissor and stencil tests also apply to what we draw. */
  keepsClipping?: boolean;
  /** Of the bound framebuffer, which GL won't tell. */
  targetSize?: { width: number; height: number };
}

/** The state that regl believes the context to have. It holds on the real context only during a visit. */
export interface SharedState {
  cache: StateCache;
  settings: Settings;
  /** Of the visit in progress. */
  terms?: Terms;
  /** The host's framebuffer, which regl takes for the canvas. */
  target: WebGLFramebuffer | null;
  /** regl's own framebuffer. */
  framebuffer: WebGLFramebuffer | null;
  /** All of regl's attributes and divisors live in here, out of the host's way. */
  vertexArray?: WebGLVertexArrayObject | null;
  unit: number;
  bindings: Map<Setting, unknown>;
  textures: Map<Setting, { unit: Unit; texture: WebGLTexture }>;
  /** A texture of regl's, and the host's texture that is bound in its place. */
  borrowed: Map<WebGLTexture, WebGLTexture>;
  /** These wait for a draw, so that a visit without one needn't ask for the host's. */
  pipeline: Map<Setting, Values>;
  pending: Set<Setting>;
}

export function createSharedState(gl: Context, extensions: Extensions, watch?: Watch): SharedState {
  const cache = createStateCache();
  const settings = listSettings(gl, cache, extensions, watch);
  return {
    cache,
    settings,
    target: null,
    framebuffer: null,
    unit: 0,
    bindings: new Map(),
    textures: new Map(),
    borrowed: new Map(),
    pipeline: new Map([...settings.switches.values()].map((toggle) => [toggle, [false]])),
    pending: new Set(),
  };
}

export function enter(gl: Context, state: SharedState): void {
  const { cache, settings } = state;
  cache.assumesDefaults = !!state.terms?.assumesDefaults;
  state.target = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  if (state.target) {
    // WebGL refuses a draw that leaves an active buffer unwritten. First, so that it is put back last, on this target.
    const firstOnly = settings.drawBuffers.read().map((buffer, slot) => (slot === 0 ? buffer : gl.NONE));
    cache.put(settings.drawBuffers, firstOnly);
  }
  cache.put(settings.vertexArray, [state.vertexArray]);
  for (const [binding, object] of state.bindings) cache.put(binding, [object]);
  for (const [binding, { unit, texture }] of state.textures) putTexture(state, unit, binding, texture);
  putUnit(gl, state);
  putFramebuffer(state);
}

export function putUnit(gl: Context, { cache, settings, unit }: SharedState): void {
  cache.put(settings.activeTexture, [gl.TEXTURE0 + unit]);
}

export function putTexture(state: SharedState, unit: Unit, binding: Setting, texture: WebGLTexture): void {
  state.cache.put(binding, [state.borrowed.get(texture) ?? texture]);
  // A sampler object of the host's would override the texture's own filters.
  if (unit.sampler) state.cache.put(unit.sampler, [null]);
}

export function putFramebuffer(state: SharedState): void {
  for (const binding of state.settings.framebuffers)
    state.cache.put(binding, [state.framebuffer ?? state.target]);
  for (const setting of state.pipeline.keys()) state.pending.add(setting);
}

export function putPipeline(gl: Context, state: SharedState): void {
  const { cache, settings, pipeline, pending } = state;
  if (pending.size === 0) return;
  const switchOf = (capability: number): Setting => settings.switches.get(capability) as Setting;
  if (!pipeline.get(switchOf(gl.SCISSOR_TEST))?.[0]) pending.delete(settings.pipeline.scissor);
  if (!pipeline.get(switchOf(gl.CULL_FACE))?.[0]) pending.delete(settings.pipeline.cullFace);
  if (state.terms?.keepsClipping && !state.framebuffer) {
    for (const capability of [gl.SCISSOR_TEST, gl.STENCIL_TEST]) {
      pending.delete(switchOf(capability));
      cache.putBack(switchOf(capability));
    }
    cache.putBack(settings.pipeline.scissor);
  }
  for (const setting of pending) cache.put(setting, pipeline.get(setting) as Values);
  pending.clear();
}

/** Binding an object that was deleted, or lost with its context, is an error. */
export function forget(state: SharedState, isGone: (object: unknown) => boolean): void {
  for (const [binding, object] of state.bindings) if (isGone(object)) state.bindings.delete(binding);
  for (const [binding, { texture }] of state.textures) if (isGone(texture)) state.textures.delete(binding);
  if (isGone(state.framebuffer)) state.framebuffer = null;
  if (isGone(state.vertexArray)) state.vertexArray = undefined;
}
