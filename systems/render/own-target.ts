import type { DrawCommand, DrawConfig } from 'regl';

/** A draw into a target of our own may run inside a host's scope, whose state it must not inherit. */
export const PLAIN: DrawConfig = {
  blend: { enable: false },
  cull: { enable: false },
  frontFace: 'ccw',
  stencil: { enable: false },
  polygonOffset: { enable: false },
  colorMask: [true, true, true, true],
  dither: false,
};

/** For running a host's code, whose error would otherwise leave regl inside the scope for good. */
export function runInScope(scope: DrawCommand, action: () => void): void {
  let failure: { error: unknown } | undefined;
  scope(() => {
    try {
      action();
    } catch (error) {
      failure = { error };
    }
  });
  if (failure) throw failure.error;
}
