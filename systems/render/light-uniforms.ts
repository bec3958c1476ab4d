import { getSunlight } from '../../components/resources/sunlight.ts';
import type { Drawing } from './pipelines.ts';

/** What light.frag.glsl reads. */
export function lightUniforms(current: () => Drawing): Record<string, () => unknown> {
  return {
    toSun: () => getSunlight(current().world).direction,
    sunColor: () => getSunlight(current().world).color,
    ambient: () => getSunlight(current().world).ambient,
  };
}
