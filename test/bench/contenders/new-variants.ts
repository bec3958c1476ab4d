import { addBillboard, addMaterial, addShader, Blend, removeBillboards } from 'bitecs-billboards';
import { addImpostors, addSpecies, bakeModel } from 'bitecs-billboards/impostors';
import { solidTree } from '../../impostor-quality/models.ts';
import type { Enter } from '../race.ts';
import { createGame } from './billboards.ts';

const WARM_UP_FRAMES = 30;
const FRAMES_APART = 10;

/** A game that loads its shader and its species at the start, and first shows each new look in mid-game. */
export const newVariants: Enter = async (canvas, scene) => {
  const { world, regl, ids, drawFrame } = createGame(canvas, scene);
  const shader = addShader(world, {
    key: 'glow',
    fragment: 'void shade(inout Surface surface) { surface.emissive += surface.params.xyz; }',
  });
  const species = addSpecies(world, { key: 'tree', bake: await bakeModel(regl, solidTree()) });
  const looks: ((eid: number) => void)[] = [
    (eid) => addBillboard(world, eid, { blend: Blend.Cutout }),
    (eid) => addBillboard(world, eid, { blend: Blend.Multiply }),
    (eid) => addBillboard(world, eid, { static: true }),
    (eid) => addMaterial(world, eid, { lit: true, sway: 1 }),
    (eid) => addMaterial(world, eid, { outline: { color: [1, 1, 0], pixels: 2 } }),
    (eid) => addMaterial(world, eid, { shader, params: [1, 0, 0, 0] }),
    (eid) => {
      removeBillboards(world, [eid]);
      addImpostors(world, 1, { species, positions: new Float32Array(3) });
    },
  ];

  scene.advance(-1);
  for (let frame = 0; frame < WARM_UP_FRAMES; frame++) drawFrame();
  // The frame that ends the set-up is not timed.
  let frame = -1;
  return () => {
    if (frame % FRAMES_APART === 0) looks[frame / FRAMES_APART]?.(ids[frame]);
    frame++;
    drawFrame();
  };
};
