import type { World } from 'bitecs';
import { getResource } from '../../components/ecs/world-state.ts';
import { getSpeciesTable } from '../../components/resources/species.ts';
import { addFeature } from '../billboard/features.ts';
import { setVolume } from '../pick/volumes.ts';
import { setPipeline } from '../render/pipelines.ts';
import { createBakedPipeline } from './baked/baked-pipeline.ts';
import { createDynamicPipeline } from './dynamic/dynamic-pipeline.ts';
import { planTiles } from './dynamic/plan-tiles.ts';
import { createImpostorFeature } from './model/fit-quads.ts';
import { BAKED, DYNAMIC } from './model/pose.ts';
import { markFlat } from './model/relief.ts';
import { settleSpecies } from './settle-species.ts';
import { createVolume } from './volume.ts';

function join(world: World): void {
  const table = getSpeciesTable(world);
  addFeature(world, {
    ...createImpostorFeature(world),
    beforeTick: () => settleSpecies(world),
    afterTick(views, shadowViews) {
      views.forEach(markFlat);
      if (table.everDynamic) planTiles(world, [...views, ...shadowViews]);
    },
  });
  setPipeline(world, BAKED, (gpu) => createBakedPipeline(gpu, table));
  setPipeline(world, DYNAMIC, (gpu) => createDynamicPipeline(gpu, world));
  setVolume(world, createVolume(table));
}

/** Has the world's tick, renderers and picks serve impostors, from the first call on. */
export const joinTick = (world: World): void => getResource(world, join);
