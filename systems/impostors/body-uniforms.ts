import type { DefaultContext } from 'regl';
import type { Impostors } from '../../components/impostor.ts';

/** What body.vert.glsl and body.frag.glsl read, besides the scene's uniforms. */
export function bodyUniforms({ sunlight }: Impostors): Record<string, () => unknown> {
  return {
    viewportHeight: (context?: DefaultContext) => context?.viewportHeight,
    toSun: () => sunlight.direction,
    sunColor: () => sunlight.color,
    ambient: () => sunlight.ambient,
  };
}
