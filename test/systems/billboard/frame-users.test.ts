import { removeEntity } from 'bitecs';
import { addBillboards, getStatistics, removeImage } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createFrameUsers, findUsers, setUsedFrame } from '../../../systems/billboard/frame-users.ts';
import { addMask } from '../../support/images.ts';
import { createScene } from '../../support/world.ts';

test('a frame that no Static record shows any more goes without a search of the world', () => {
  const users = createFrameUsers(1000);
  for (let eid = 1; eid < 1000; eid++) setUsedFrame(users, eid, eid % 400 ? 7 : 8);
  expect(findUsers(users, new Set([8]))).toEqual([400, 800]);
  setUsedFrame(users, 400, 9);
  setUsedFrame(users, 800, 0);
  let reads = 0;
  const byEntity = new Proxy(users.byEntity, { get: (column, eid) => (reads++, Reflect.get(column, eid)) });
  expect(findUsers({ ...users, byEntity }, new Set([8]))).toEqual([]);
  expect(reads).toBe(0);
});

test('only the Static billboards that still show a removed image are hidden', () => {
  const { world, spawn, tick } = createScene({ position: [0, 0, 500] });
  const [tree, sign] = [1, 2].map((width) => addMask(world, width, 1));
  addBillboards(world, 100, { frame: tree, static: true });
  const [gone] = [1, 2].map(() => spawn({ frame: sign, static: true }));
  tick();
  removeEntity(world, gone);
  removeImage(world, sign);
  expect(getStatistics(tick())).toEqual({ visible: 100, culled: 0, skipped: 1 });
});
