import type { EntityId, World } from 'bitecs';
import { getImpostors, type SpeciesId } from '../../components/impostor.ts';
import { EXTRAS } from '../../systems/billboard/quads.ts';
import { type CameraChoice, getView } from '../../systems/billboard/view.ts';
import { bakeAtlasBytes, bakesOf, layOutBakes } from '../../systems/impostors/bake-atlas.ts';
import { cellAtlasBytes } from '../../systems/impostors/cell-atlas.ts';
import { MESH_SHARE } from '../../systems/impostors/fit-quads.ts';
import { joinTick } from '../../systems/impostors/join-tick.ts';
import { listNearMeshes } from '../../systems/impostors/near-meshes.ts';
import { getPlan } from '../../systems/impostors/plan-cells.ts';

export interface NearMesh {
  eid: EntityId;
  species: SpeciesId;
  /** Above 0 and up to 1: the share of its pixels that the impostor has left to the mesh. */
  share: number;
}

export interface ImpostorStatistics {
  /** Entities whose mesh shows, wholly or in part. */
  meshes: number;
  /** Dynamic cells that were redrawn, and that were shown, by all cameras together. */
  refreshes: number;
  cells: number;
  /** Of the baked and the dynamic atlases, per context. */
  textureBytes: number;
}

/** The entities that the last tick found large enough on screen for their mesh. */
export function getNearMeshes(world: World, { camera }: CameraChoice = {}): NearMesh[] {
  const { quads } = getView(world, camera);
  return [...listNearMeshes(getImpostors(world), joinTick(world), quads)].flatMap(([{ id }, indices]) =>
    indices.map((index) => ({
      eid: quads.ids[index],
      species: id,
      share: quads.extras[index * EXTRAS + MESH_SHARE],
    })),
  );
}

/** Of the last tick. */
export function getImpostorStatistics(world: World, choice: CameraChoice = {}): ImpostorStatistics {
  const { bySlot, everDynamic, settings } = getImpostors(world);
  const plan = everDynamic ? getPlan(world) : undefined;
  return {
    meshes: getNearMeshes(world, choice).length,
    refreshes: plan?.refreshes ?? 0,
    cells: plan?.shown.length ?? 0,
    textureBytes:
      bakeAtlasBytes(layOutBakes(bakesOf(bySlot))) + (plan ? cellAtlasBytes(settings.atlasSize) : 0),
  };
}
