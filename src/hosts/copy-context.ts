import type { Context } from './context.ts';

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
