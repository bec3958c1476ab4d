import { getPixelRatio } from '../../../components/resources/camera-inputs.ts';
import type { LoadedModel } from '../../../components/resources/model.ts';
import { getSpeciesTable } from '../../../components/resources/species.ts';
import meshFrag from '../../../shaders/impostors/mesh.frag.glsl?raw';
import meshVert from '../../../shaders/impostors/mesh.vert.glsl?raw';
import partFrag from '../../../shaders/impostors/part.frag.glsl?raw';
import partVert from '../../../shaders/impostors/part.vert.glsl?raw';
import type { Drawing, Pipeline } from '../../render/pipelines.ts';
import type { Source, Switches } from '../../render/surface-text.ts';
import { modelSource } from '../model/model-source.ts';
import type { GpuPart } from './gpu-model.ts';
import { INSTANCE, listMeshRuns, outlineInstances, writeInstances } from './mesh-instances.ts';
import { listNearMeshes, modelInBounds } from './near-meshes.ts';

/** Instances of one model, which either back end draws part by part. */
export interface MeshDraw {
  model: LoadedModel;
  parts: GpuPart[];
  modelInBounds: number[];
  switches: Switches;
  shader: number;
  instances: Float32Array;
  writesColor: boolean;
  writesDepth: boolean;
}

/** The pipeline that has the models. */
export interface MeshPipeline extends Pipeline {
  listMeshDraws(drawing: Drawing): MeshDraw[];
}

export const meshSource = (): Source => modelSource([partVert, meshVert], [partFrag, meshFrag]);

export const MESH_SWITCHES = { SOLID: 1, LIT: 1, OUTLINE: 0 };

/** The draws of a view's near entities, in order. */
export function listMeshDraws(
  { world, view }: Drawing,
  partsOf: (model: LoadedModel) => GpuPart[],
): MeshDraw[] {
  const draws: MeshDraw[] = [];
  for (const [species, near] of listNearMeshes(getSpeciesTable(world), view.quads)) {
    const { model } = species;
    if (species.hostMesh || !model?.parts.length) continue;
    const ofSpecies = {
      model,
      parts: partsOf(model),
      modelInBounds: modelInBounds(species),
      switches: MESH_SWITCHES,
    };
    for (const { indices, shader, outline } of listMeshRuns(view.quads, near)) {
      const instances = new Float32Array(indices.length * INSTANCE);
      writeInstances(instances, view.quads, indices);
      const mesh = { ...ofSpecies, shader, instances, writesColor: true, writesDepth: true };
      const band =
        outline > 0 && outlineInstances(view, indices[0], outline * getPixelRatio(world, view.camera));
      // The outline's copies write their depth last, so that they hide what is behind them but never the mesh.
      if (band) draws.push({ ...mesh, instances: band, writesDepth: false });
      draws.push(mesh);
      if (band) draws.push({ ...mesh, instances: band, writesColor: false });
    }
  }
  return draws;
}
