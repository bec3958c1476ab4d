import type { Impostors } from '../../components/impostor.ts';
import bakedFrag from '../../shaders/impostors/baked.frag.glsl?raw';
import bakedVert from '../../shaders/impostors/baked.vert.glsl?raw';
import bodyFrag from '../../shaders/impostors/body.frag.glsl?raw';
import bodyVert from '../../shaders/impostors/body.vert.glsl?raw';
import type { Gpu } from '../render/gpu.ts';
import type { Painter } from '../render/painters.ts';
import { tableUniforms } from '../render/table.ts';
import { createBakeAtlas, updateBakeAtlas } from './bake-atlas.ts';
import { bodyUniforms } from './body-uniforms.ts';

export function createBakedPainter(gpu: Gpu, impostors: Impostors): Painter {
  const atlas = createBakeAtlas(gpu);
  let revision = 0;
  return {
    vert: `${bodyVert}\n${bakedVert}`,
    frag: `${bodyFrag}\n${bakedFrag}`,
    uniforms: {
      ...bodyUniforms(impostors),
      ...tableUniforms('bakes', () => atlas.table),
      // A species can be removed between a tick and its drawing.
      colors: () => atlas.textures?.colors ?? atlas.table.texture,
      surfaces: () => atlas.textures?.surfaces ?? atlas.table.texture,
      guide: () => atlas.textures?.guide ?? atlas.table.texture,
      atlasSize: () => atlas.layout.width,
    },
    defines: () => ({ EXTRAS: 1 }),
    prepare() {
      if (revision !== impostors.revision) updateBakeAtlas(gpu, atlas, impostors.bySlot);
      revision = impostors.revision;
    },
  };
}
