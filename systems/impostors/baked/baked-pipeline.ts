import type { SpeciesTable } from '../../../components/resources/species.ts';
import bakedFrag from '../../../shaders/impostors/baked.frag.glsl?raw';
import bakedVert from '../../../shaders/impostors/baked.vert.glsl?raw';
import type { Gpu } from '../../render/gpu.ts';
import type { Pipeline } from '../../render/pipelines.ts';
import { tableUniforms } from '../../render/table.ts';
import { modelSource } from '../model/model-source.ts';
import { createBakeAtlas, updateBakeAtlas } from './bake-atlas.ts';
import { LEAST_SLANT, LOWEST_LOOK, MISS_PENALTY } from './trace-bake.ts';

export function createBakedPipeline(gpu: Gpu, impostors: SpeciesTable): Pipeline {
  const atlas = createBakeAtlas(gpu);
  let revision = 0;
  return {
    ...modelSource([bakedVert], [bakedFrag], { LOWEST_LOOK, LEAST_SLANT, MISS_PENALTY }),
    uniforms: {
      ...tableUniforms('bakes', () => atlas.table),
      // A species can be removed between a tick and its drawing.
      colors: () => atlas.textures?.colors ?? atlas.table.texture,
      surfaces: () => atlas.textures?.surfaces ?? atlas.table.texture,
      distanceField: () => atlas.textures?.distanceField ?? atlas.table.texture,
      atlasSize: () => atlas.layout.width,
    },
    defines: () => ({ POSED: 1, LIT: 1 }),
    prepare() {
      if (revision !== impostors.revision) updateBakeAtlas(gpu, atlas, impostors.bySlot);
      revision = impostors.revision;
    },
  };
}
