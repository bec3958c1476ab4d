import { addEntity, deleteWorld, resetWorld } from 'bitecs';
import {
  addBillboard,
  addBillboards,
  addCamera,
  addFade,
  createBillboardSystem,
  createFadeSystem,
  getStores,
  getVisible,
  removeBillboards,
  setupBillboards,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createScene } from '../../support/world.ts';

const viewport = { width: 1, height: 1 };

test.for([resetWorld, deleteWorld])(
  'once bitecs has emptied a world, calls and systems say so (%#)',
  (empty) => {
    const { world, spawn, tick } = createScene();
    const FadeSystem = createFadeSystem(world, { delta: () => 1 });
    const eid = spawn();
    empty(world);
    for (const call of [
      tick,
      () => FadeSystem(world),
      () => addBillboard(world, eid),
      () => addBillboards(world, 1),
      () => removeBillboards(world, [eid]),
      () => addCamera(world, eid, { viewport }),
      () => addFade(world, eid, { to: 0 }),
    ])
      expect(call).toThrow(/reset or deleted after setupBillboards. Call that again/);
  },
);

test.for([resetWorld, deleteWorld])('destroy still frees such a world (%#)', (empty) => {
  const world = createScene().world;
  resetWorld(world);
  const { destroy } = setupBillboards(world);
  addFade(world, addBillboards(world, 3), { to: 0 });
  empty(world);
  destroy();
  expect(() => getStores(world)).toThrow(/no billboard stores/);
});

test('a world that was reset can be set up again, and shows only what is new', () => {
  const { world, spawn, tick } = createScene({ position: [0, 0, 10] });
  for (let count = 0; count < 3; count++) spawn({ opacity: 0.5 });
  tick();
  resetWorld(world);
  const { Billboard } = setupBillboards(world);
  addCamera(world, addEntity(world), { position: [0, 0, 10], viewport });
  const [eid] = addBillboards(world, 1);
  expect(getVisible(createBillboardSystem(world)(world))).toEqual([eid]);
  expect(Billboard.opacity[eid]).toBe(1);
  expect(tick).toThrow(/made before the last setupBillboards/);
});
