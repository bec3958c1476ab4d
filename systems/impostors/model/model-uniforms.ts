import type { DefaultContext } from 'regl';
import type { SpeciesTable } from '../../../components/resources/species.ts';

/** What model.vert.glsl and model.frag.glsl read, besides the scene's uniforms. */
export function modelUniforms({ sunlight }: SpeciesTable): Record<string, () => unknown> {
  return {
    viewportHeight: (context?: DefaultContext) => context?.viewportHeight,
    toSun: () => sunlight.direction,
    sunColor: () => sunlight.color,
    ambient: () => sunlight.ambient,
  };
}
