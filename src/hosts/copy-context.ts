export type Context = WebGLRenderingContext | WebGL2RenderingContext;

export const isWebGL2 = (gl: Context): gl is WebGL2RenderingContext => 'texStorage2D' in gl;

export function checkContext(gl: Context): void {
  if (typeof gl?.drawElements !== 'function') {
    throw new TypeError("That is not a WebGL context. Give the result of canvas.getContext('webgl2').");
  }
  if (gl.isContextLost()) throw new Error('This WebGL context is lost. Wait for webglcontextrestored.');
}

/** A stand-in whose members can be replaced, so that the game's own object stays as it is. */
export function copyContext<Gl extends Context>(gl: Gl): Gl {
  const members: PropertyDescriptorMap = {};
  for (const name in gl) {
    const value = gl[name];
    const held = typeof value === 'function' ? { value: value.bind(gl), writable: true } : undefined;
    members[name] = { ...(held ?? { get: () => gl[name] }), enumerable: true, configurable: true };
  }
  return Object.defineProperties({}, members) as Gl;
}
