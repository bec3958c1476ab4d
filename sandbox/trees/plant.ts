import type { World } from 'bitecs';
import { addBillboards, addMaterial, type BillboardOptions, type FrameId } from 'bitecs-billboards';
import { addImpostors, type ImpostorOptions, type SpeciesId } from 'bitecs-billboards/impostors';
import { quat } from 'gl-matrix';
import { TREE } from '../scenery/materials.ts';
import type { Plant } from './planter.ts';

const turn = (yaw: number): quat => quat.setAxisAngle([], [0, 1, 0], yaw);

function asTrees(world: World, trees: Uint32Array): Uint32Array {
  addMaterial(world, trees, TREE);
  return trees;
}

/** `frames` and `species` have an entry for each kind of tree. */
export function plantFlat(world: World, frames: FrameId[], options: BillboardOptions): Plant {
  return (saplings) =>
    asTrees(
      world,
      addBillboards(world, saplings.length, {
        ...options,
        positions: saplings.flatMap(({ position }) => position),
        colors: saplings.flatMap(({ color }) => color),
        sizes: saplings.map(({ height }) => height),
        frames: saplings.map(({ kind }) => frames[kind]),
        static: true,
      }),
    );
}

export function plantImpostors(
  world: World,
  species: SpeciesId[],
  options: Partial<ImpostorOptions> = {},
): Plant {
  return (saplings) =>
    asTrees(
      world,
      addImpostors(world, saplings.length, {
        ...options,
        species: saplings.map(({ kind }) => species[kind]),
        positions: saplings.flatMap(({ position }) => position),
        rotations: saplings.flatMap(({ yaw }) => [...turn(yaw)]),
        scales: saplings.map(({ height }) => height * 1.1),
        colors: saplings.flatMap(({ color }) => color),
        static: true,
      }),
    );
}
