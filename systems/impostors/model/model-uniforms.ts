import type { DefaultContext } from 'regl';
import type { Impostors } from '../../../components/impostor.ts';

/** What model.vert.glsl and model.frag.glsl read, besides the scene's uniforms. */
export function modelUniforms({ sunlight }: Impostors): Record<string, () => unknown> {
  return {
    viewportHeight: (context?: DefaultContext) => context?.viewportHeight,
    toSun: () => sunlight.direction,
    sunColor: () => sunlight.color,
    ambient: () => sunlight.ambient,
  };
}
