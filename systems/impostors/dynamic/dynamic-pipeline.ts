import type { World } from 'bitecs';
import type { LoadedModel } from '../../../components/resources/model.ts';
import { getSpeciesTable } from '../../../components/resources/species.ts';
import dynamicFrag from '../../../shaders/impostors/dynamic.frag.glsl?raw';
import dynamicVert from '../../../shaders/impostors/dynamic.vert.glsl?raw';
import { type Gpu, release } from '../../render/gpu.ts';
import type { Drawing } from '../../render/pipelines.ts';
import { createTable, tableUniforms } from '../../render/table.ts';
import { createDrawMeshes } from '../mesh/draw-meshes.ts';
import { type GpuModel, type GpuPart, uploadModel } from '../mesh/gpu-model.ts';
import { listMeshDraws, type MeshPipeline } from '../mesh/mesh-draws.ts';
import { createRehearsals } from '../mesh/rehearsals.ts';
import { modelSource } from '../model/model-source.ts';
import { getPlan } from './plan-tiles.ts';
import { createTileAtlas, drawTile, type TileAtlas } from './tile-atlas.ts';

/** Draws all that needs a model's meshes: the near entities, and the tiles of dynamic impostors. */
export function createDynamicPipeline(gpu: Gpu, world: World): MeshPipeline {
  const impostors = getSpeciesTable(world);
  const models = new Map<LoadedModel, GpuModel>();
  const rehearsals = createRehearsals(gpu);
  let atlas: TileAtlas | undefined;

  function partsOf(model: LoadedModel): GpuPart[] {
    if (!models.has(model)) models.set(model, uploadModel(gpu, model));
    return (models.get(model) as GpuModel).parts;
  }

  function prepare(drawing: Drawing): void {
    rehearsals.plan(drawing, pipeline);
    for (const tile of impostors.everDynamic ? getPlan(world).shown : []) {
      atlas ??= createTileAtlas(gpu, impostors.settings.atlasSize);
      if (!atlas.drawn.has(tile)) drawTile(gpu, atlas, tile, partsOf(tile.model));
    }
    for (const [model, uploaded] of models) {
      if (impostors.bySlot.some((species) => species?.model === model)) continue;
      release(gpu, uploaded);
      models.delete(model);
    }
  }

  // A quad that its mesh has replaced is still in a draw, so the samplers need some texture before any tile exists.
  const blank = createTable(gpu);
  const pipeline: MeshPipeline = {
    ...modelSource([dynamicVert], [dynamicFrag]),
    uniforms: {
      ...tableUniforms('tiles', () => atlas?.table ?? blank),
      colors: () => atlas?.targets.color ?? blank.texture,
      surfaces: () => atlas?.targets.surface ?? blank.texture,
    },
    defines: () => ({ POSED: 1, LIT: 1 }),
    prepare,
    listMeshDraws: (drawing) => listMeshDraws(drawing, partsOf, rehearsals),
    drawSolid: createDrawMeshes(gpu, (drawing) => pipeline.listMeshDraws(drawing)),
  };
  return pipeline;
}
