import type { World } from 'bitecs';
import { addImage, getStatistics, pick, removeImage, replaceImage } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { addFrame, getFrame, getFrameTable } from '../../../components/resources/frames.ts';
import { weigh } from '../../soak/weigh.ts';
import { addMask } from '../../support/images.ts';
import { createRandom } from '../../support/random.ts';
import { createScene } from '../../support/world.ts';

const blank = (width: number, height = width) => ({
  width,
  height,
  data: new Uint8Array(width * height * 4),
});
const pagesOf = (world: World) => getFrameTable(world).space.pages.filter((page) => !!page);

/** Adds a frame that takes the room of a large image, without the time that its pixels would take. */
function addLarge(world: World, key: string, width: number, height = width) {
  const texels = { width, height, data: new Uint8Array(0) };
  const { trim, pivot, nearest } = getFrame(world, 0);
  return addFrame(getFrameTable(world), { texels, width, height, trim, pivot, nearest }, key);
}

test('a removed image is picked until the next tick, whatever takes its place', () => {
  const { world, spawn, tick } = createScene();
  const frame = addMask(world, 4, 4);
  const eid = spawn({ frame, position: [0, 0, -2] });
  tick();
  removeImage(world, frame);
  addImage(world, blank(4));
  expect(pick(world, 50, 50)?.eid).toBe(eid);
  tick();
  expect(pick(world, 50, 50)).toBe(null);
});

test('a Static billboard finds an image that went and came back between two ticks', () => {
  const { world, spawn, tick } = createScene();
  const frame = addMask(world, 4, 4, undefined, { key: 'oak' });
  const eid = spawn({ frame, position: [0, 0, -200], size: 9, static: true });
  tick();
  removeImage(world, frame);
  addMask(world, 4, 4, undefined, { key: 'oak' });
  tick();
  addImage(world, blank(4));
  expect(pick(tick(), 50, 50)?.eid).toBe(eid);
});

test.each([true, false])('images that come and go leave nothing behind (with ticks: %s)', (ticks) => {
  const { world, tick } = createScene();
  const weighAfterChurn = (round: number) => {
    for (let nth = 0; nth < 500; nth++) {
      const frame = addImage(world, blank(8), { key: `${round} ${nth}` });
      if (ticks) tick();
      replaceImage(world, frame, blank(16));
      removeImage(world, frame);
    }
    return weigh(world);
  };
  const early = weighAfterChurn(1);
  expect(weighAfterChurn(2)).toBeLessThan(early + 1000);
});

test('the few images that each level leaves behind are gathered, a little in each tick', () => {
  const { world, spawn, tick } = createScene();
  const random = createRandom(1);
  const uploads = new Set<number>();
  const table = getFrameTable(world);
  table.uploadQueues.add(uploads);
  let kept = 0;
  for (let level = 0; level < 15; level++) {
    const side = () => Math.ceil(random(30, 400));
    const frames = Array.from({ length: 200 }, (_, nth) =>
      addLarge(world, `${level} ${nth}`, side(), side()),
    );
    tick();
    frames.forEach((frame, nth) => {
      if (nth % 50 > 0) removeImage(world, frame);
      else spawn({ frame, position: [0, 0, -9], static: kept++ % 2 === 0 });
    });
    for (let wait = 0; wait < 10; wait++) {
      uploads.clear();
      tick();
      const rects = [...uploads].flatMap((slot) => table.bySlot[slot]?.rect ?? []);
      expect(rects.reduce((sum, { width, height }) => sum + width * height, 0)).toBeLessThan(1e6);
      expect(getStatistics(world).visible).toBe(kept);
    }
  }
  expect(pagesOf(world).reduce((sum, { size }) => sum + size ** 2, 0)).toBeLessThanOrEqual(2 * 2048 ** 2);
  expect(table.space.pages.length).toBeLessThanOrEqual(8);
});

test.each([
  [10, 1030],
  [60, 1030],
  [24, 2048],
])('%d images of %d px fit in the pages of one draw', (count, side) => {
  const { world } = createScene();
  for (let nth = 0; nth < count; nth++) addLarge(world, `${nth}`, side);
  expect(pagesOf(world).length).toBeLessThanOrEqual(8);
});

test('pages move back into the first draw when it has room again', () => {
  const { world, spawn, tick } = createScene();
  const frames = Array.from({ length: 10 }, (_, nth) => addLarge(world, `${nth}`, 4096));
  for (const frame of frames) spawn({ frame, position: [0, 0, -9], static: true });
  tick();
  expect(getFrameTable(world).space.pages.length).toBeGreaterThan(8);
  for (const frame of frames.slice(0, 4)) removeImage(world, frame);
  for (let wait = 0; wait < 4; wait++) expect(getStatistics(tick()).visible).toBe(6);
  expect(getFrameTable(world).space.pages.length).toBeLessThanOrEqual(8);
});

test('a full atlas takes an image as soon as one is removed', () => {
  const { world, tick } = createScene();
  const frames = Array.from({ length: 191 }, (_, nth) => addLarge(world, `${nth}`, 4096));
  tick();
  expect(() => addLarge(world, 'more', 4096)).toThrow('pages are full');
  removeImage(world, frames[9]);
  expect(() => addLarge(world, 'more', 4096)).not.toThrow();
});
