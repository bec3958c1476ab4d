import type { World } from 'bitecs';
import { addImpostors, addSpecies, bakeModel } from 'bitecs-billboards/impostors';
import { leafyTree, solidTree } from '../../impostor-quality/models.ts';
import type { Enter } from '../race.ts';
import { createRandom } from '../scenes/scene.ts';
import { type BillboardsOptions, createGame } from './billboards.ts';

export interface ImpostorsOptions extends Pick<BillboardsOptions, 'join'> {
  /** Runs once the trees stand. */
  dress?: (world: World, trees: ArrayLike<number>) => void;
  /** The CPU frame doesn't depend on the model, so those races take the one that bakes quickly. */
  leafy: boolean;
  asMeshes: boolean;
}

/** A tree stands on the ground under each of the scene's billboards, turned at random. */
export const impostors =
  ({ leafy, asMeshes, join, dress }: ImpostorsOptions): Enter =>
  async (canvas, scene) => {
    const { count } = scene;
    const { world, regl, drawFrame } = createGame(canvas, scene, { empty: true, join });
    const model = leafy ? await leafyTree() : solidTree();
    const bake = await bakeModel(regl, model);
    const species = addSpecies(
      world,
      asMeshes ? { key: 'tree', bake, model, meshPixels: 0 } : { key: 'tree', bake },
    );

    const random = createRandom(1);
    const rotations = new Float32Array(count * 4);
    for (let slot = 0; slot < count; slot++) {
      const halfTurn = random() * Math.PI;
      rotations.set([0, Math.sin(halfTurn), 0, Math.cos(halfTurn)], slot * 4);
    }
    const positions = scene.positions.map((value, index) => (index % 3 === 1 ? 0 : value));
    const trees = addImpostors(world, count, { species, positions, rotations, static: scene.static });
    dress?.(world, trees);
    return drawFrame;
  };
