import {
  addEntity,
  createEntityIndex,
  createWorld,
  getAllEntities,
  removeEntity,
  withVersioning,
} from 'bitecs';
import { addBillboard, addBillboards, setupBillboards } from 'bitecs-billboards';
import { expect, test } from 'vitest';

test.each(['rising', 'falling'])(
  'ids that were refused never block the ones that fit (freed in %s order)',
  (order) => {
    const world = createWorld();
    setupBillboards(world, { capacity: 4 });
    addBillboards(world, 3);
    for (let count = 0; count < 9; count++)
      expect(() => addBillboard(world, addEntity(world))).toThrow(/capacity/);
    const all = getAllEntities(world);
    for (const eid of order === 'rising' ? all : all.toReversed()) removeEntity(world, eid);
    const ids = [...addBillboards(world, 1), ...addBillboards(world, 2)];
    expect(ids.sort((a, b) => a - b)).toEqual([1, 2, 3]);
    expect(() => addBillboards(world, 1)).toThrow(/capacity/);
    expect(getAllEntities(world)).toHaveLength(3);
  },
);

test('a world whose ids are versioned, or used up by another world, is refused and left as it was', () => {
  const versioned = createWorld(createEntityIndex(withVersioning()));
  setupBillboards(versioned, { capacity: 4 });
  removeEntity(versioned, addEntity(versioned));
  expect(() => addBillboards(versioned, 1)).toThrow(/withVersioning/);

  const index = createEntityIndex();
  const [ours, other] = [createWorld(index), createWorld(index)];
  setupBillboards(ours, { capacity: 4 });
  for (let count = 0; count < 2; count++) addEntity(other);
  expect(() => addBillboards(ours, 2)).toThrow(/capacity/);
  expect([...addBillboards(ours, 1)]).toEqual([3]);
});
