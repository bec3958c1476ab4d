import { mat4 } from 'gl-matrix';
import type { DrawCommand, DrawConfig, Regl, Texture2D } from 'regl';
import type { Destroyable } from '../render/gpu.ts';
import type { ShadowMap } from '../render/light-uniforms.ts';
import { PLAIN } from '../render/own-target.ts';
import type { SunCamera } from './sun-camera.ts';

/** A depth texture, which takes casters from any shader of the game's. */
export interface ShadowTarget extends Destroyable {
  texture: Texture2D;
  /** Draws inside this go into the texture. */
  scope: DrawCommand;
}

export function createShadowTarget(regl: Regl, size: number): ShadowTarget {
  const texture = regl.texture({ radius: size, format: 'depth', type: 'uint32' });
  // WebGL1 needs a colour attachment, which is never written.
  const color = regl.renderbuffer({ radius: size, format: 'rgba4' });
  const framebuffer = regl.framebuffer({ color, depth: texture, stencil: false } as object);
  const scope = regl({
    ...PLAIN,
    framebuffer,
    viewport: { x: 0, y: 0, width: size, height: size },
    scissor: { enable: false },
    depth: { enable: true, mask: true, func: 'less', range: [0, 1] },
    colorMask: [false, false, false, false],
  } as DrawConfig);
  return {
    texture,
    scope,
    destroy() {
      for (const part of [framebuffer, color, texture]) part.destroy();
    },
  };
}

export function describeMap(texture: Texture2D, sun: SunCamera, distance: number): ShadowMap {
  const sizes = [sun.width, sun.depth / sun.texel, sun.texel];
  const texelsFromWorld = mat4.fromScaling([], [sizes[0] / 2, sizes[0] / 2, sizes[1] / 2]);
  mat4.translate(texelsFromWorld, texelsFromWorld, [1, 1, 1]);
  mat4.multiply(texelsFromWorld, texelsFromWorld, sun.projection);
  mat4.multiply(texelsFromWorld, texelsFromWorld, mat4.invert([], sun.worldFromEye) as mat4);
  return { texture, texelsFromWorld, sizes, eye: Array.from(sun.main.eye), distance };
}

const emptyMaps = /* @__PURE__ */ new WeakMap<Regl, ShadowMap>();

/**
 * Stands in where a game's shader needs a map and there is none. Every point lies outside it.
 * It lasts as long as the regl, so that those shaders go on working once their ShadowSystem is destroyed.
 */
export function emptyMapOf(regl: Regl): ShadowMap {
  const map = emptyMaps.get(regl) ?? {
    texture: regl.texture({ radius: 1 }),
    texelsFromWorld: mat4.fromScaling([], [0, 0, 0]),
    sizes: [1, 1, 1],
    eye: [0, 0, 0],
    distance: 1,
  };
  emptyMaps.set(regl, map);
  return map;
}
