import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  type AtlasRect,
  type AtlasSpace,
  freeRect,
  rectSizeFor,
  takeRect,
} from '../../../components/resources/atlas-space.ts';
import { createRandom } from '../../support/random.ts';

const createSpace = (): AtlasSpace => ({ pages: [], shelvesByHeight: new Map() });

const overlap = (a: AtlasRect, b: AtlasRect) =>
  a.shelf.page.index === b.shelf.page.index &&
  a.x < b.x + b.width &&
  b.x < a.x + a.width &&
  a.shelf.y < b.shelf.y + b.height &&
  b.shelf.y < a.shelf.y + a.height;

test('rects hold their images, are aligned to their coarsest level, never overlap, and all come back', async () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 4096 }), fc.constantFrom(7, 30, 33, 64, 500));
  const step = fc.oneof(fc.tuple(side, side), fc.tuple(side, side), fc.nat());
  const holds = fc.property(fc.array(step, { maxLength: 150, size: 'max' }), (steps) => {
    const space = createSpace();
    const rects: AtlasRect[] = [];
    for (const next of steps) {
      if (typeof next === 'number') {
        for (const rect of rects.splice(next % (rects.length + 1), 1)) freeRect(space, rect);
        continue;
      }
      const rect = takeRect(space, ...rectSizeFor(...next));
      const { x, width, height, maxLevel, shelf } = rect;
      expect(width >= next[0] && height >= next[1]).toBe(true);
      expect((x | shelf.y | width | height) % 2 ** maxLevel).toBe(0);
      expect(Math.max(x + width, shelf.y + height)).toBeLessThanOrEqual(shelf.page.size);
      expect(space.pages[shelf.page.index]).toBe(shelf.page);
      expect(rects.some((other) => overlap(rect, other))).toBe(false);
      rects.push(rect);
    }
    for (const rect of rects) freeRect(space, rect);
    expect(space.pages.filter(Boolean)).toEqual([]);
  });
  await fc.assert(holds, { seed: 1, numRuns: 100 });
});

test('endless replacing stays within twice the area in use', () => {
  const space = createSpace();
  const random = createRandom(1);
  const takeAny = () => takeRect(space, ...rectSizeFor(Math.ceil(random(8, 200)), Math.ceil(random(8, 200))));
  const rects = Array.from({ length: 2000 }, takeAny);
  for (let round = 0; round < 50_000; round++) {
    const index = Math.floor(random(0, rects.length));
    freeRect(space, rects[index]);
    rects[index] = takeAny();
  }
  const inUse = rects.reduce((sum, { width, height }) => sum + width * height, 0);
  expect(space.pages.reduce((sum, page) => sum + (page?.size ?? 0) ** 2, 0)).toBeLessThan(2 * inUse);
});

test('a full atlas refuses, and takes more once a rect is freed', () => {
  const space = createSpace();
  const rects = Array.from({ length: 192 }, () => takeRect(space, 4096, 4096));
  expect(() => takeRect(space, 1, 1)).toThrow('All 192 atlas pages are full');
  freeRect(space, rects[7]);
  expect(takeRect(space, 1, 1).shelf.page.index).toBe(7);
});
