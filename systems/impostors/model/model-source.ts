import modelFrag from '../../../shaders/impostors/model.frag.glsl?raw';
import modelVert from '../../../shaders/impostors/model.vert.glsl?raw';
import reliefFrag from '../../../shaders/impostors/relief.frag.glsl?raw';
import { constantsText } from '../../render/shader-text.ts';
import type { Source } from '../../render/surface-text.ts';
import { MAX_CLOSENESS } from './capture-view.ts';
import { DEEP_PIXELS, DEPTH_ERROR, FLAT_PIXELS } from './relief.ts';

/** Puts what impostors and meshes share before the GLSL of one of them. */
export function modelSource(vert: string[], frag: string[], constants: Record<string, number> = {}): Source {
  const defined = constantsText({ MAX_CLOSENESS, FLAT_PIXELS, DEEP_PIXELS, DEPTH_ERROR, ...constants });
  return {
    vert: [defined, modelVert, ...vert].join('\n'),
    frag: [defined, modelFrag, reliefFrag, ...frag].join('\n'),
  };
}
