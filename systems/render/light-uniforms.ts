import type { World } from 'bitecs';
import { mat4, vec3 } from 'gl-matrix';
import type { Texture2D } from 'regl';
import { getSunlight } from '../../components/resources/sunlight.ts';
import { MOST_LIGHTS } from '../view/lights.ts';
import type { View } from '../view/view.ts';

/** A shadow map as it was last drawn. It holds for any camera and any later tick. */
export interface ShadowMap {
  texture: Texture2D;
  /** To the map's x, y and depth, all in texels. */
  texelsFromWorld: mat4;
  /** The map's side and its depth in texels, and a texel in world units. */
  sizes: number[];
  /** The ball in which it has shadows. */
  eye: vec3;
  distance: number;
}

export interface Lit {
  world: World;
  view: View;
  shadowMap?: ShadowMap;
}

const NO_LIGHT = { ball: [0, 0, 0, 1], color: [0, 0, 0] };

/** What shaders/light/lights.frag.glsl reads. */
export function lightUniforms(current: () => Lit): Record<string, () => unknown> {
  const uniforms: Record<string, () => unknown> = {
    lightToSun: () => getSunlight(current().world).direction,
    lightOfSun: () => getSunlight(current().world).color,
    lightAmbient: () => getSunlight(current().world).ambient,
    lightCount: () => current().view.lights?.length ?? 0,
  };
  // regl takes an array one element at a time.
  for (let nth = 0; nth < MOST_LIGHTS; nth++) {
    uniforms[`lightBalls[${nth}]`] = () => (current().view.lights?.[nth] ?? NO_LIGHT).ball;
    uniforms[`lightColors[${nth}]`] = () => (current().view.lights?.[nth] ?? NO_LIGHT).color;
  }
  return uniforms;
}

/** What shaders/light/shadow-map.frag.glsl reads, which is compiled only where there is a map. */
export function shadowUniforms(current: () => Lit): Record<string, () => unknown> {
  const map = (): ShadowMap => current().shadowMap as ShadowMap;
  return {
    shadowMap: () => map().texture,
    shadowFromEye: () => mat4.translate([], map().texelsFromWorld, current().view.eye),
    shadowSizes: () => map().sizes,
    shadowBall: () => [...vec3.subtract([], map().eye, current().view.eye), map().distance],
  };
}
