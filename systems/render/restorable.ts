import type { Regl } from 'regl';
import type { Destroyable } from './gpu.ts';

/** Something on a GL context that is made when first needed, and anew after the context is restored. */
export interface Restorable<Held> extends Destroyable {
  /** Nothing while the context is lost. */
  get(): Held | undefined;
}

export function createRestorable<Held extends Destroyable>(regl: Regl, create: () => Held): Restorable<Held> {
  let held: Held | undefined;
  // A game's own listener may tick after the context is back but before regl has heard.
  let lost = regl._gl.isContextLost();
  const listeners = [
    regl.on('lost', () => {
      lost = true;
      // regl keeps the handles of lost objects, and would rebuild them empty.
      drop();
    }),
    regl.on('restore', () => {
      lost = false;
    }),
  ];

  function drop(): void {
    held?.destroy();
    held = undefined;
  }

  return {
    get: () => (lost || regl._gl.isContextLost() ? undefined : (held ??= create())),
    destroy() {
      drop();
      for (const listener of listeners) listener.cancel();
    },
  };
}
