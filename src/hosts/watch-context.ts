import type { Context } from './context.ts';
import type { Values } from './state-cache.ts';

/**
 * To report some settings, Chromium waits until its GPU process has run every earlier call. So the methods that
 * change those are wrapped on the game's context object, and each is asked for only until it is known.
 */
export interface Watch {
  /** The arguments after `leading` of the last call to a method, or else what `ask` says. */
  recall(method: string, leading: number[], ask: () => Values): Values;
  /** Of the bound framebuffer. */
  isMultisampled(): boolean;
  /** The last user takes the wrappers off. */
  release(): void;
}

type Listener = (...args: unknown[]) => void;

// biome-ignore format: a list of words
const SETTERS = [
  'blendFuncSeparate', 'blendEquationSeparate', 'depthFunc', 'depthMask', 'depthRange', 'colorMask',
  'frontFace', 'cullFace', 'scissor', 'clearColor', 'clearDepth', 'clearStencil',
];
// biome-ignore format: a list of words
const CHANGE_SAMPLES = [
  'framebufferRenderbuffer', 'framebufferTexture2D', 'framebufferTextureLayer',
  'renderbufferStorage', 'renderbufferStorageMultisample',
];

const watches = new WeakMap<Context, Watch & { users: number }>();

export function watchContext(gl: Context): Watch {
  const watch = watches.get(gl) ?? startWatching(gl);
  watches.set(gl, watch);
  watch.users++;
  return watch;
}

function startWatching(gl: Context): Watch & { users: number } {
  const known = new Map<string, Values>();
  let multisampled = new WeakMap<object, boolean>();
  const forgetSamples = (): void => {
    multisampled = new WeakMap();
  };
  const forgetAll = (): void => {
    known.clear();
    forgetSamples();
  };

  const listeners: Record<string, Listener> = {
    blendFunc: (source, target) => known.set('blendFuncSeparate', [source, target, source, target]),
    blendEquation: (mode) => known.set('blendEquationSeparate', [mode, mode]),
    pixelStorei: (name, value) => known.set(`pixelStorei${name as number}`, [value]),
  };
  for (const method of SETTERS) listeners[method] = (...values) => known.set(method, values);
  for (const method of CHANGE_SAMPLES) if (method in gl) listeners[method] = forgetSamples;
  const unwraps = Object.entries(listeners).map(([method, listener]) => listenTo(gl, method, listener));
  gl.canvas.addEventListener('webglcontextrestored', forgetAll, true);

  const watch = {
    users: 0,
    recall(method: string, leading: number[], ask: () => Values) {
      if (!(method in listeners)) return ask();
      const key = method + leading.join();
      if (!known.has(key)) known.set(key, ask());
      return known.get(key) as Values;
    },
    isMultisampled() {
      const target = gl.getParameter(gl.FRAMEBUFFER_BINDING) ?? gl;
      if (!multisampled.has(target)) multisampled.set(target, gl.getParameter(gl.SAMPLES) > 0);
      return multisampled.get(target) as boolean;
    },
    release() {
      if (--watch.users > 0) return;
      watches.delete(gl);
      for (const unwrap of unwraps) unwrap();
      gl.canvas.removeEventListener('webglcontextrestored', forgetAll, true);
    },
  };
  return watch;
}

/** Returns what undoes it. A debugger's wrapper, from before or after, stays in place. */
function listenTo(gl: Context, method: string, listener: Listener): () => void {
  const methods = gl as unknown as Record<string, Listener>;
  const inner = methods[method];
  const wasOwn = Object.hasOwn(gl, method);
  const outer: Listener = (...args) => {
    inner.apply(gl, args);
    listener(...args);
  };
  methods[method] = outer;
  return () => {
    if (methods[method] !== outer) return;
    if (wasOwn) methods[method] = inner;
    else delete methods[method];
  };
}
