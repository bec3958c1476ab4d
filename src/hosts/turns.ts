import type { Regl } from 'regl';
import type { Turns } from '../../systems/shadow/shadow-system.ts';
import type { Context } from './context.ts';

const ALONE: Turns = { visit: (action) => action(), lend: (action) => action(), beforeDestroy() {} };

const sharedTurns = /* @__PURE__ */ new WeakMap<Regl, Turns>();

export const turnsOf = (regl: Regl): Turns => sharedTurns.get(regl) ?? ALONE;

/** Notes that `regl` shares `gl` with the game, and that `visit` keeps their states apart. Returns what destroys its users. */
export function takeTurns(regl: Regl, gl: Context, visit: (action: () => void) => void): () => void {
  const users: (() => void)[] = [];
  let ours: WebGLFramebuffer | null = null;
  sharedTurns.set(regl, {
    visit: (action) =>
      visit(() => {
        action();
        ours = gl.getParameter(gl.FRAMEBUFFER_BINDING);
      }),
    beforeDestroy: (destroy) => void users.push(destroy),
    lend(action, size) {
      // WebGL2's framebuffer for reading stays as it is.
      const target = 'DRAW_FRAMEBUFFER' in gl ? gl.DRAW_FRAMEBUFFER : gl.FRAMEBUFFER;
      const framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING);
      const [x, y, width, height] = gl.getParameter(gl.VIEWPORT);
      gl.bindFramebuffer(target, ours);
      gl.viewport(0, 0, size, size);
      try {
        action();
      } finally {
        gl.bindFramebuffer(target, framebuffer);
        gl.viewport(x, y, width, height);
      }
    },
  });
  return () => users.forEach((destroy) => destroy());
}
