import { addEntity, removeEntity } from 'bitecs';
import { addLight, addMaterial, setSunlight } from 'bitecs-billboards';
import { test } from 'vitest';
import { CUBE, KINDS } from '../../support/grove.ts';
import { expectColor } from '../../support/stage.ts';
import { createYard } from '../../support/yard.ts';

function createNight(camera = { position: [0, 10, 0], target: [0, 0, 0] }) {
  const yard = createYard(null, { pixels: 95, camera });
  setSunlight(yard.world, { color: [0, 0, 0] });
  return yard;
}

test("a light shines on the game's ground, follows its Transform, ends at its range, and goes with its entity", () => {
  const yard = createNight();
  const eid = addEntity(yard.world);
  addLight(yard.world, eid, { position: [0, 2, 0], intensity: 0.8, range: 4 });
  expectColor(yard.brightnessAt([0, 0, 0], [3.7, 0, 0]), [0.45, 0]);
  yard.Transform.x[eid] = 4;
  expectColor(yard.brightnessAt([0, 0, 0], [4, 0, 0]), [0, 0.45]);
  removeEntity(yard.world, eid);
  expectColor(yard.brightnessAt([4, 0, 0]), [0]);
});

test.each([false, true])('it colours a lit image, and leaves an unlit one (Static: %s)', (isStatic) => {
  const yard = createNight({ position: [0, 1, 5], target: [0, 1, 0] });
  const eid = yard.spawn({ position: [0, 1, 0], static: isStatic });
  addLight(yard.world, addEntity(yard.world), { position: [0, 1, 2], color: [1, 0.5, 0], range: 4 });
  expectColor(yard.color(), [1, 1, 1]);
  addMaterial(yard.world, eid, { lit: true });
  expectColor(yard.color(), [0.5625, 0.28, 0]);
});

test.each(KINDS)('it reaches the surface of a %s impostor, not its quad', async (kind) => {
  const yard = createNight();
  yard.plant({ species: await yard.species(kind, CUBE), position: [0, 2, 0], scale: 2 });
  addLight(yard.world, addEntity(yard.world), { position: [0, 5, 0], intensity: 2, range: 2 });
  expectColor(yard.brightnessAt([0, 4, 0]), [0.5625], 10);
});
