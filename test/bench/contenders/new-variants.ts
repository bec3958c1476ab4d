import { addEntity } from 'bitecs';
import {
  addBillboard,
  addMaterial,
  addShader,
  type BillboardOptions,
  Blend,
  type MaterialOptions,
  removeBillboards,
} from 'bitecs-billboards';
import { addImpostors, addSpecies, bakeModel } from 'bitecs-billboards/impostors';
import { solidTree } from '../../impostor-quality/models.ts';
import type { Enter } from '../race.ts';
import { createGame } from './billboards.ts';

const WARM_UP_FRAMES = 30;
const FRAMES_APART = 10;

/**
 * A game that loads its shader and its species at the start, and first shows each new look in mid-game.
 * If it is `rehearsed`, it has drawn them all once at opacity 0, as the manual advises.
 */
export const newVariants =
  (rehearsed: boolean): Enter =>
  async (canvas, scene) => {
    const { world, regl, drawFrame } = createGame(canvas, scene, { spare: 20 });
    const shader = addShader(world, {
      key: 'glow',
      fragment: 'void shade(inout Surface surface) { surface.emissive += surface.params.xyz; }',
    });
    const species = addSpecies(world, { key: 'tree', bake: await bakeModel(regl, solidTree()) });

    function spawn(options: BillboardOptions, material?: MaterialOptions) {
      const eid = addEntity(world);
      addBillboard(world, eid, options);
      if (material) addMaterial(world, eid, material);
      return eid;
    }
    const looks: ((opacity: number) => number)[] = [
      (opacity) => spawn({ opacity, blend: Blend.Cutout }),
      (opacity) => spawn({ opacity, blend: Blend.Multiply }),
      (opacity) => spawn({ opacity, static: true }),
      (opacity) => spawn({ opacity }, { lit: true, sway: 1 }),
      (opacity) => spawn({ opacity }, { outline: { color: [1, 1, 0], pixels: 2 } }),
      (opacity) => spawn({ opacity }, { shader, params: [1, 0, 0, 0] }),
      (opacity) => addImpostors(world, 1, { species, opacity, positions: new Float32Array(3) })[0],
    ];

    scene.advance(-1);
    const samples = rehearsed ? looks.map((add) => add(0)) : [];
    drawFrame();
    removeBillboards(world, samples);
    for (let frame = 0; frame < WARM_UP_FRAMES; frame++) drawFrame();
    // The frame that ends the set-up is not timed.
    let frame = -1;
    return () => {
      if (frame % FRAMES_APART === 0) looks[frame / FRAMES_APART]?.(1);
      frame++;
      drawFrame();
    };
  };
