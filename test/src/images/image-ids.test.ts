import { addImage, addSheet, type ImageOptions, removeImage, replaceImage } from 'bitecs-billboards';
import { expect, test, vi } from 'vitest';
import { getFrame, getFrameTable } from '../../../components/resources/frames.ts';
import { createScene } from '../../support/world.ts';

const row = (...data: number[]) => ({ width: data.length / 4, height: 1, data });
const RED = row(255, 0, 0, 255);
/** The ids that version 0.1 gave to three copies of RED, whatever their options. */
const FORMER_IDS = [532495952, 3186931713, 1546400178];

test('copies with different options get the same ids in any order', () => {
  const options: ImageOptions[] = [
    {},
    { pivot: [0.5, 0] },
    { filter: 'nearest' },
    { resolution: 2 },
    { trim: { x: 1, y: 0, width: 2, height: 1 } },
  ];
  const idsInOrder = (order: ImageOptions[]) => {
    const { world } = createScene();
    return order.map((each) => addImage(world, RED, each));
  };
  const ids = idsInOrder(options);
  expect(new Set(ids).size).toBe(5);
  expect(idsInOrder(options.toReversed()).reverse()).toEqual(ids);
});

test('the ids of version 0.1 find their copies, also for a Static billboard, and go with them', () => {
  const { world, spawn, visible, Billboard } = createScene();
  const eid = spawn({ position: [0, 0, -5], static: true });
  Billboard.frame[eid] = FORMER_IDS[1];
  expect(visible()).toEqual([]);
  const ids = [{}, { pivot: [0.5, 0] }, { resolution: 2 }].map((options) => addImage(world, RED, options));
  expect(FORMER_IDS.map((id) => getFrame(world, id).id)).toEqual(ids);
  expect(visible()).toEqual([eid]);
  for (const id of ids) removeImage(world, id);
  expect(visible()).toEqual([]);
  expect(getFrameTable(world).byId.size).toBe(1);
});

test("an image's own id counts for more than another's former one", () => {
  const { world } = createScene();
  const upright = addImage(world, RED, { pivot: [0.5, 0] });
  const centred = addImage(world, RED);
  removeImage(world, upright);
  expect(getFrame(world, FORMER_IDS[0]).id).toBe(centred);
});

test('exact copies are images of their own, and a removed one leaves its id to the next', () => {
  const { world } = createScene();
  const first = addImage(world, RED);
  replaceImage(world, first, row(0, 0, 255, 255));
  expect([first, addImage(world, RED), addImage(world, RED)]).toEqual(FORMER_IDS);
  removeImage(world, FORMER_IDS[1]);
  expect(addImage(world, RED)).toBe(FORMER_IDS[1]);
});

test.each([{}, { resolution: 2 }])('the thousandth copy takes as few steps as the tenth (%o)', (options) => {
  const { world } = createScene();
  const stepsAfter = (copies: number) => {
    for (let nth = 0; nth < copies; nth++) addImage(world, RED, options);
    const spies = (['get', 'has'] as const).map((name) => vi.spyOn(getFrameTable(world).byId, name));
    addImage(world, RED, options);
    const steps = spies[0].mock.calls.length + spies[1].mock.calls.length;
    vi.restoreAllMocks();
    return steps;
  };
  const early = stepsAfter(10);
  expect(stepsAfter(1000)).toBe(early);
});

test('two images whose hashes collide are not left to swap ids', () => {
  const { world } = createScene();
  const [a, b] = [row(29, 47, 0, 255, 19, 98, 177, 255), row(143, 15, 2, 255, 129, 72, 191, 255)];
  addImage(world, a);
  expect(() => addImage(world, b)).toThrow('same id as an image without a key. Give it a key');
  addImage(world, b, { key: 'tree 56807' });
  expect(() => addImage(world, b, { key: 'tree 597720' })).toThrow(
    '"tree 597720" would have the same id as "tree 56807". Give another key',
  );
  expect(getFrameTable(world).byId.size).toBe(3);
});

test('a sheet is refused if a frame of it would take the id of another image', () => {
  const { world } = createScene();
  addImage(world, RED, { key: 'tree 92877' });
  const load = (key: string) => addSheet(world, key, { image: RED }, { key, grid: { columns: 1, rows: 1 } });
  expect(() => load('fire 11805')).toThrow('would have the same id as "tree 92877"');
  expect(getFrameTable(world).byId.size).toBe(2);
});
