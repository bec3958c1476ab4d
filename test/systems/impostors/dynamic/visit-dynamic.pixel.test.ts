import { Blend, pick } from 'bitecs-billboards';
import { setSpecies, setupImpostors } from 'bitecs-billboards/impostors';
import { expect, test } from 'vitest';
import { BRANCHED, createGrove } from '../../../support/grove.ts';
import { shareThatDiffers } from '../../../support/stage.ts';

/** A row of trees that face every way. Half of it is out of view. */
async function createRow(kind: 'baked' | 'dynamic', isStatic: boolean, blend: Blend = Blend.Cutout) {
  const grove = createGrove({ pixels: 128 });
  setupImpostors(grove.world, { refreshBudget: 50 });
  await grove.species(kind, BRANCHED, { key: 'another slot' });
  const species = await grove.species(kind, BRANCHED, { model: BRANCHED, meshPixels: Infinity });
  const ids = Array.from({ length: 12 }, (_, nth) => {
    const rotation = [0, Math.sin(nth), 0, Math.cos(nth)];
    return grove.plant({ species, position: [nth * 10 - 20, -5, -30], rotation, blend, static: isStatic });
  });
  return { ...grove, species, ids };
}

test.each([Blend.Cutout, Blend.Alpha])(
  'Static dynamic impostors show and pick as moving ones (blend %i)',
  async (blend) => {
    const [still, moving] = [
      await createRow('dynamic', true, blend),
      await createRow('dynamic', false, blend),
    ];
    for (const x of [0, 40]) {
      for (const row of [still, moving]) row.aim({ position: [x, 0, 0], target: [x, 0, -1] });
      expect(shareThatDiffers(still.draw(), moving.draw(), 8)).toBeLessThan(0.001);
      expect(still.render().join('')).toMatch(/w.*r/);
      expect(pick(still.world, 64, 64)?.eid).toBe(still.ids[2 + x / 10]);
    }
  },
);

test('Static impostors follow a species that becomes dynamic, and baked again', async () => {
  const [still, moving] = [await createRow('baked', true), await createRow('baked', false)];
  const baked = still.draw();
  for (const row of [still, moving]) setSpecies(row.world, row.species, { dynamic: true });
  expect(shareThatDiffers(still.draw(), baked, 8)).toBeGreaterThan(0.005);
  expect(shareThatDiffers(still.draw(), moving.draw(), 8)).toBeLessThan(0.001);
  setSpecies(still.world, still.species, { dynamic: false });
  expect(still.draw()).toEqual(baked);
});
