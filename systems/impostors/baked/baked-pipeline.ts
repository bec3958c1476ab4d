import type { SpeciesTable } from '../../../components/resources/species.ts';
import bakedFrag from '../../../shaders/impostors/baked.frag.glsl?raw';
import bakedVert from '../../../shaders/impostors/baked.vert.glsl?raw';
import type { Gpu } from '../../render/gpu.ts';
import type { Pipeline } from '../../render/pipelines.ts';
import { tableUniforms } from '../../render/table.ts';
import { modelSource } from '../model/model-source.ts';
import { createBakeAtlas, updateBakeAtlas } from './bake-atlas.ts';
import { NORMAL_STEPS } from './pack-texels.ts';
import { MARCH } from './trace-bake.ts';

/** An impostor that is smaller on screen shows its nearest view as it is. */
const ONE_VIEW_PIXELS = 16;
/** Of an impostor's size. Each step of a ray then moves it about a pixel in a view. */
const PIXELS_PER_STEP = 28;

export function createBakedPipeline(gpu: Gpu, impostors: SpeciesTable): Pipeline {
  const atlas = createBakeAtlas(gpu);
  let revision = 0;
  return {
    ...modelSource([bakedVert], [bakedFrag], { ...MARCH, NORMAL_STEPS, ONE_VIEW_PIXELS, PIXELS_PER_STEP }),
    uniforms: {
      ...tableUniforms('bakes', () => atlas.table),
      // A species can be removed between a tick and its drawing.
      colors: () => atlas.textures?.colors ?? atlas.table.texture,
      normals: () => atlas.textures?.normals ?? atlas.table.texture,
      depths: () => atlas.textures?.depths ?? atlas.table.texture,
      atlasSize: () => atlas.layout.width,
    },
    defines: () => ({ POSED: 1, LIT: 1 }),
    prepare() {
      if (revision !== impostors.revision) updateBakeAtlas(gpu, atlas, impostors.bySlot);
      revision = impostors.revision;
    },
  };
}
