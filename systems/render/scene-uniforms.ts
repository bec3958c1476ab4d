import { mat4 } from 'gl-matrix';
import type { DefaultContext, Regl } from 'regl';
import { MOST_LIGHTS } from '../view/lights.ts';
import { getMaterialSwitches } from '../view/material-parts.ts';
import { lightUniforms, shadowUniforms } from './light-uniforms.ts';
import { materialUniforms } from './material-uniforms.ts';
import type { Drawing } from './pipelines.ts';
import type { Switches } from './surface-text.ts';

/** The switches that are the same for every batch. */
export function sceneSwitches({ world, view, options, shadowMap }: Drawing): Switches {
  const { MATERIAL, DETAIL, OUTLINE } = getMaterialSwitches(world);
  return {
    FOG: +!!options.fog,
    LINEAR: +(options.colorSpace === 'linear'),
    CASTING: +!!view.shadowsFor,
    SHADOWS: shadowMap ? MATERIAL : 0,
    POINT_LIGHTS: view.lights ? MOST_LIGHTS : 0,
    MATERIAL,
    DETAIL,
    OUTLINE,
  };
}

/** Ask inside a draw: until then, regl may not have bound the host's framebuffer. */
export function isAntialiased(regl: Regl, { options }: Drawing): boolean {
  const gl = regl._gl;
  return (
    options.antialiased ?? (!!regl.attributes.antialias && gl.getParameter(gl.FRAMEBUFFER_BINDING) === null)
  );
}

/** The uniforms that come from the camera and the host's scene. */
export function sceneUniforms(
  regl: Regl,
  current: () => Drawing,
): Record<string, (context: DefaultContext) => unknown> {
  // regl hands a Float32Array on as it is.
  const clipFromEye = new Float32Array(16);
  return {
    ...lightUniforms(current),
    ...shadowUniforms(current),
    ...materialUniforms(current),
    ditherOffset: () => current().ditherOffset,
    // GL sets these itself, but regl wants a value for every uniform that a program lists.
    'gl_DepthRange.near': () => 0,
    'gl_DepthRange.far': () => 1,
    'gl_DepthRange.diff': () => 1,
    viewportHeight: () => current().view.viewport.height,
    clipFromEye: () => mat4.copy(clipFromEye, current().view.clipFromEye),
    projection: () => current().view.projection,
    eyePosition: () => current().view.eye,
    eyeBack: () => current().view.back,
    antialiased: () => +isAntialiased(regl, current()),
    sceneDepth: () => current().options.sceneDepth,
    targetSize: (context) => {
      const { framebufferWidth, framebufferHeight } = context as DefaultContext & Record<string, number>;
      return [framebufferWidth, framebufferHeight];
    },
    fogColor: () => current().options.fog?.color,
    fogRange: () => {
      // A density of 0 is a fog that never begins.
      const { near = 1e30, far = 2e30, density = 0 } = current().options.fog ?? {};
      return [near, far, density];
    },
  };
}
