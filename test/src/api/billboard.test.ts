import { entityExists, query } from 'bitecs';
import { addBillboards, addImage, Blend, removeBillboards } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { snapshot } from '../../support/snapshot.ts';
import { createScene } from '../../support/world.ts';

const image = (width: number) => ({ width, height: 1, data: new Uint8Array(width * 4) });

test.each([
  [[2, 3]],
  [
    [
      [2, 3],
      [4, 5],
    ],
  ],
])('a bulk spawn with sizes %j equals one call for each billboard', (sizes) => {
  const [bulk, single] = [createScene({}, 10), createScene({}, 10)];
  const [frames] = [bulk, single].map(({ world }) =>
    [2, 3].map((width) => addImage(world, image(width), { pivot: [width, 0] })),
  );
  const shared = { blend: Blend.Cutout, opacity: 0.5, layers: 6, static: true };
  const each = [
    { position: [1, 2, 5e6 + 0.1], rotation: [0, 1, 0, 1], scale: 2, roll: 0.5, color: [0.1, 0.2, 0.3] },
    { position: [4, 5, 6], rotation: [1, 0, 0, 1], scale: -3, roll: -1, color: [0.4, 0.5, 0.6] },
  ].map((options, index) => ({ ...options, size: sizes[index], frame: frames[index] }));
  const lists = Object.keys(each[0]).map((name) => [
    `${name}s`,
    Float64Array.from(each.flatMap((one) => one[name as 'roll'])),
  ]);

  const ids = addBillboards(bulk.world, 2, { ...shared, ...Object.fromEntries(lists) });
  expect(Array.from(ids)).toEqual(each.map((options) => single.spawn({ ...shared, ...options })));
  expect(snapshot(bulk.world)).toEqual(snapshot(single.world));
});

test('a bulk spawn may be empty, or fill the world to its last id', () => {
  const { world, visible } = createScene({ position: [0, 0, 5] }, 10);
  expect(addBillboards(world, 0, { positions: [] })).toHaveLength(0);
  addBillboards(world, 8);
  expect(visible()).toEqual([2, 3, 4, 5, 6, 7, 8, 9]);
});

test('after a bulk spawn that did not fit, one that fits works', () => {
  const { world, visible } = createScene({ position: [0, 0, 5] }, 10);
  expect(() => addBillboards(world, 9)).toThrow(/capacity/);
  addBillboards(world, 8);
  expect(visible()).toHaveLength(8);
});

test('after a bulk spawn that did not fit, a single billboard still does', () => {
  const { world, spawn, visible } = createScene({ position: [0, 0, 5] }, 10);
  expect(() => addBillboards(world, 9)).toThrow(/capacity/);
  const eid = spawn();
  expect(visible()).toEqual([eid]);
});

test.each([false, true])('a bulk removal takes the live result of a query (Static: %s)', (isStatic) => {
  const { world, Billboard, visible } = createScene({ position: [0, 0, 5] });
  const ids = addBillboards(world, 500, { static: isStatic });
  visible();
  removeBillboards(world, query(world, [Billboard]));
  expect(visible()).toEqual([]);
  expect(ids.filter((eid) => entityExists(world, eid))).toHaveLength(0);
});

test('a bulk removal lets an id pass that is listed twice or gone already', () => {
  const { world, visible } = createScene({ position: [0, 0, 5] });
  const [a, b, c] = addBillboards(world, 3);
  removeBillboards(world, [a, a]);
  removeBillboards(world, [a, b]);
  expect(visible()).toEqual([c]);
});
