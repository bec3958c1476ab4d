import type { World } from 'bitecs';
import { getImpostors } from '../../components/impostor.ts';
import { getResource } from '../../components/world-state.ts';
import { getFeatures } from '../billboard/features.ts';
import { addFeature } from '../features/add-feature.ts';
import { setVolume } from '../pick/volumes.ts';
import { addPainter } from '../render/painters.ts';
import { createBakedPainter } from './baked-painter.ts';
import { createDynamicPainter } from './dynamic-painter.ts';
import { type Banks, createImpostorFeature } from './fit-quads.ts';
import { planCells } from './plan-cells.ts';
import { createVolume } from './volume.ts';

function join(world: World): Banks {
  const impostors = getImpostors(world);
  const banks: Banks = {
    baked: addPainter(world, (gpu) => createBakedPainter(gpu, impostors)),
    dynamic: addPainter(world, (gpu) => createDynamicPainter(gpu, world, banks)),
  };
  addFeature(world, createImpostorFeature(world, banks));
  const volume = createVolume(impostors);
  for (const bank of Object.values(banks)) setVolume(world, bank, volume);
  getFeatures(world).afterTick.push(() => {
    if (impostors.everDynamic) planCells(world, banks.dynamic);
  });
  return banks;
}

/** Has the world's BillboardSystem and RenderSystems serve impostors, from the first call on. */
export const joinTick = (world: World): Banks => getResource(world, join);
