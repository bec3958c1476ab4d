import { getPixelRatio } from '../../../components/resources/camera-inputs.ts';
import type { LoadedModel } from '../../../components/resources/model.ts';
import { getSpeciesTable, type Species } from '../../../components/resources/species.ts';
import meshFrag from '../../../shaders/impostors/mesh.frag.glsl?raw';
import meshVert from '../../../shaders/impostors/mesh.vert.glsl?raw';
import partFrag from '../../../shaders/impostors/part.frag.glsl?raw';
import partVert from '../../../shaders/impostors/part.vert.glsl?raw';
import type { Drawing, Pipeline } from '../../render/pipelines.ts';
import type { Source } from '../../render/surface-text.ts';
import { modelSource } from '../model/model-source.ts';
import type { GpuPart } from './gpu-model.ts';
import { INSTANCE, listMeshRuns, outlineInstances, writeInstances } from './mesh-instances.ts';
import { hasOwnMesh, listNearMeshes, modelInBounds } from './near-meshes.ts';
import type { Rehearsals } from './rehearsals.ts';

/** Instances of one model, which either back end draws part by part. */
export interface MeshDraw {
  model: LoadedModel;
  parts: GpuPart[];
  modelInBounds: number[];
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
  drawing: Drawing,
  partsOf: (model: LoadedModel) => GpuPart[],
  rehearsals: Rehearsals,
): MeshDraw[] {
  function ofSpecies(species: Species): Omit<MeshDraw, 'shader' | 'instances'> {
    const model = species.model as LoadedModel;
    return {
      model,
      parts: partsOf(model),
      modelInBounds: modelInBounds(species),
      writesColor: true,
      writesDepth: true,
    };
  }

  const { world, view } = drawing;
  // An instance of zeros shows nothing.
  const draws = rehearsals.takeMeshes(drawing).map(
    ([shader, species]): MeshDraw => ({
      ...ofSpecies(species),
      shader,
      instances: new Float32Array(INSTANCE),
    }),
  );
  for (const [species, near] of listNearMeshes(getSpeciesTable(world), view.quads)) {
    if (!hasOwnMesh(species)) continue;
    const shared = ofSpecies(species);
    for (const { indices, shader, outline } of listMeshRuns(view.quads, near)) {
      const mesh = { ...shared, shader, instances: new Float32Array(indices.length * INSTANCE) };
      writeInstances(mesh.instances, view.quads, indices);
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
