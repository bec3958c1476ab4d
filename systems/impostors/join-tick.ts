import type { World } from 'bitecs';
import { getResource } from '../../components/ecs/world-state.ts';
import { getSpeciesTable } from '../../components/resources/species.ts';
import { addFeature } from '../billboard/add-feature.ts';
import { getFeatures } from '../billboard/features.ts';
import { setVolume } from '../pick/volumes.ts';
import { addPipeline } from '../render/pipelines.ts';
import { createBakedPipeline } from './baked/baked-pipeline.ts';
import { createDynamicPipeline } from './dynamic/dynamic-pipeline.ts';
import { planTiles } from './dynamic/plan-tiles.ts';
import { type Banks, createImpostorFeature } from './model/fit-quads.ts';
import { createVolume } from './volume.ts';

function join(world: World): Banks {
  const impostors = getSpeciesTable(world);
  const banks: Banks = {
    baked: addPipeline(world, (gpu) => createBakedPipeline(gpu, impostors)),
    dynamic: addPipeline(world, (gpu) => createDynamicPipeline(gpu, world, banks)),
  };
  addFeature(world, createImpostorFeature(world, banks));
  const volume = createVolume(world);
  for (const bank of Object.values(banks)) setVolume(world, bank, volume);
  getFeatures(world).afterTick.push(() => {
    if (impostors.everDynamic) planTiles(world, banks.dynamic);
  });
  return banks;
}

/** Has the world's BillboardSystem and RenderSystems serve impostors, from the first call on. */
export const joinTick = (world: World): Banks => getResource(world, join);
