import { addEntity, type World } from 'bitecs';
import { addBillboard, addDirectional, addFlipbook, addMaterial, Facing } from 'bitecs-billboards';
import { VILLAGERS } from '../art/folk.ts';
import { TURN } from '../art/numbers.ts';
import { addPuppet, PUPPET_QUAD } from '../art/puppet.ts';
import { SOLID } from '../scenery/materials.ts';

/** Turns from +z, and metres from the fire. The opening view looks through the gap. */
const PLACES = [
  [0.27, 2.3],
  [0.355, 2.4],
  [0.425, 2.7],
  [0.715, 2.3],
];

/** People who stand round the origin and look at it. */
export function addCampers(world: World): void {
  PLACES.forEach(([turns, out], nth) => {
    const [camper, angle] = [addEntity(world), turns * TURN];
    const position = [Math.sin(angle) * out, 0, Math.cos(angle) * out];
    addBillboard(world, camper, { ...PUPPET_QUAD, position, facing: Facing.AxisY });
    addFlipbook(world, camper, { clip: addPuppet(world, VILLAGERS[nth]), speed: 0 });
    addDirectional(world, camper, { heading: angle + TURN / 2 });
    addMaterial(world, camper, SOLID);
  });
}
