import type { EntityId, World } from 'bitecs';
import forGame from '../../shaders/light/for-game.frag.glsl?raw';
import lights from '../../shaders/light/lights.frag.glsl?raw';
import shadowMap from '../../shaders/light/shadow-map.frag.glsl?raw';
import { MOST_LIGHTS } from '../view/lights.ts';
import { getView } from '../view/view.ts';
import { type Lit, lightUniforms, type ShadowMap, shadowUniforms } from './light-uniforms.ts';

/** What a game's own shaders need to be lit as the billboards are. */
export interface Lighting {
  /** For the top of a fragment shader, in GLSL 100 or 300. It defines `lightAt` and `sunShareAt`. */
  readonly glsl: string;
  /** To spread into a regl command's uniforms. */
  readonly uniforms: Record<string, () => unknown>;
}

export function createLighting(world: World, camera?: EntityId, currentMap?: () => ShadowMap): Lighting {
  const current = (): Lit => ({ world, view: getView(world, camera), shadowMap: currentMap?.() });
  const glsl = [
    'precision highp float;',
    `#define POINT_LIGHTS ${MOST_LIGHTS}\n#define SHADOWS ${+!!currentMap}`,
    lights,
    shadowMap,
    forGame,
    '#undef POINT_LIGHTS\n#undef SHADOWS\n',
  ].join('\n');
  const uniforms = {
    ...lightUniforms(current),
    ...(currentMap && shadowUniforms(current)),
    lightEye: () => Array.from(current().view.eye),
  };
  return { glsl, uniforms };
}
