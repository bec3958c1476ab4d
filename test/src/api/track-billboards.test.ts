import { addEntity, removeEntity } from 'bitecs';
import { addBillboards, removeBillboards, trackBillboards } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createScene } from '../../support/world.ts';

test("unloading a tile spares the next owner of a felled tree's id", () => {
  const { world, spawn, visible } = createScene();
  const trees = addBillboards(world, 3, { position: [0, 0, -5], static: true });
  const standing = trackBillboards(world, trees);
  removeEntity(world, trees[1]);
  const creature = spawn({ position: [0, 0, -5] });
  expect(creature).toBe(trees[1]);
  const herd = trackBillboards(world, [creature]);
  expect(standing()).toEqual([trees[0], trees[2]]);
  removeBillboards(world, standing());
  expect([standing(), herd(), visible()]).toEqual([[], [creature], [creature]]);
});

test('only billboards can be tracked', () => {
  const { world } = createScene();
  expect(() => trackBillboards(world, [addEntity(world)])).toThrow('is not a billboard');
  expect(() => trackBillboards(world, [1.5])).toThrow('1.5 is not an entity id');
  expect(() => trackBillboards(world, 3 as never)).toThrow('ids is 3');
});
