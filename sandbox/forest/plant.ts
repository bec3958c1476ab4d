import { addEntity, type World } from 'bitecs';
import { addBillboards, type BillboardOptions, type FrameId } from 'bitecs-billboards';
import { addImpostor, type ImpostorOptions, type SpeciesId } from 'bitecs-billboards/impostors';
import { quat } from 'gl-matrix';
import type { Plant } from './planter.ts';

const turn = (yaw: number): quat => quat.setAxisAngle([], [0, 1, 0], yaw);

/** `frames` and `species` have an entry for each kind of tree. */
export function plantFlat(world: World, frames: FrameId[], options: BillboardOptions): Plant {
  return (saplings) =>
    addBillboards(world, saplings.length, {
      ...options,
      positions: saplings.flatMap(({ position }) => position),
      colors: saplings.flatMap(({ color }) => color),
      sizes: saplings.map(({ height }) => height),
      frames: saplings.map(({ kind }) => frames[kind]),
      static: true,
    });
}

export function plantImpostors(
  world: World,
  species: SpeciesId[],
  options: Partial<ImpostorOptions> = {},
): Plant {
  return (saplings) =>
    saplings.map(({ kind, position, height, yaw, color }) => {
      const tree = addEntity(world);
      const look = { species: species[kind], scale: height * 1.1, rotation: turn(yaw), color };
      addImpostor(world, tree, { ...options, ...look, position, static: true });
      return tree;
    });
}
