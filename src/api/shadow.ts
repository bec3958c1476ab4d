import type { World } from 'bitecs';
import type { Regl } from 'regl';
import { checkInteger, checkOptionNames, checkPositive, show } from '../../components/ecs/checks.ts';
import { checkEntity } from '../../components/ecs/world-state.ts';
import { checkExtensions, EXTENSIONS } from '../../systems/render/gpu.ts';
import {
  createSunShadows,
  type ShadowSettings,
  type ShadowSystem,
} from '../../systems/shadow/shadow-system.ts';
import { turnsOf } from '../hosts/turns.ts';

export type ShadowOptions = Partial<ShadowSettings>;

/** Draws the sun's shadow map around the camera. Run it after BillboardSystem, and before all that receives. */
export function createShadowSystem(world: World, regl: Regl, options: ShadowOptions = {}): ShadowSystem {
  checkOptionNames('createShadowSystem', options, ['size', 'distance', 'drawCasters', 'camera']);
  checkExtensions(regl, EXTENSIONS);
  const { size = 2048, distance = 100, drawCasters, camera } = options;
  checkInteger('size', size, 16, Math.min(regl.limits.maxTextureSize, regl.limits.maxRenderbufferSize));
  checkPositive('distance', distance);
  if (drawCasters !== undefined && typeof drawCasters !== 'function')
    throw new TypeError(`drawCasters is ${show(drawCasters)}. Give a function.`);
  if (camera !== undefined) checkEntity(world, camera);
  return createSunShadows(world, regl, { size, distance, drawCasters, camera }, turnsOf(regl));
}
