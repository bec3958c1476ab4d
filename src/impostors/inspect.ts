import type { EntityId, World } from 'bitecs';
import { getSpeciesTable, type SpeciesId } from '../../components/resources/species.ts';
import { bakeAtlasBytes, bakesOf, layOutBakes } from '../../systems/impostors/baked/bake-atlas.ts';
import { getPlan } from '../../systems/impostors/dynamic/plan-tiles.ts';
import { tileAtlasBytes } from '../../systems/impostors/dynamic/tile-atlas.ts';
import { listNearMeshes } from '../../systems/impostors/mesh/near-meshes.ts';
import { meshShareOf } from '../../systems/impostors/model/pose.ts';
import { type CameraChoice, getView } from '../../systems/view/view.ts';

export interface NearMesh {
  eid: EntityId;
  species: SpeciesId;
  /** Above 0 and up to 1: the share of its pixels that the impostor has left to the mesh. */
  share: number;
}

export interface ImpostorStatistics {
  /** Entities whose mesh shows, wholly or in part. */
  meshes: number;
  /** Dynamic tiles that were redrawn, and that were shown, by all cameras together. */
  refreshes: number;
  cells: number;
  /** Of the baked and the dynamic atlases, per context. */
  textureBytes: number;
}

/** The entities that the last tick found large enough on screen for their mesh. */
export function getNearMeshes(world: World, { camera }: CameraChoice = {}): NearMesh[] {
  const { quads } = getView(world, camera);
  return [...listNearMeshes(getSpeciesTable(world), quads)].flatMap(([{ id }, indices]) =>
    indices.map((index) => ({
      eid: quads.ids[index],
      species: id,
      share: meshShareOf(quads, index),
    })),
  );
}

/** Of the last tick. */
export function getImpostorStatistics(world: World, choice: CameraChoice = {}): ImpostorStatistics {
  const { bySlot, everDynamic, settings } = getSpeciesTable(world);
  const plan = everDynamic ? getPlan(world) : undefined;
  return {
    meshes: getNearMeshes(world, choice).length,
    refreshes: plan?.refreshes ?? 0,
    cells: plan?.shown.length ?? 0,
    textureBytes:
      bakeAtlasBytes(layOutBakes(bakesOf(bySlot))) + (plan ? tileAtlasBytes(settings.atlasSize) : 0),
  };
}
