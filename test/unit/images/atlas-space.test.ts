import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  type AtlasSpace,
  type Cell,
  cellSizeFor,
  freeCell,
  takeCell,
} from '../../../components/atlas-space.ts';
import { createRandom } from '../../random.ts';

const createSpace = (): AtlasSpace => ({ pages: [], shelvesByHeight: new Map() });

const overlap = (a: Cell, b: Cell) =>
  a.shelf.page.index === b.shelf.page.index &&
  a.x < b.x + b.width &&
  b.x < a.x + a.width &&
  a.shelf.y < b.shelf.y + b.height &&
  b.shelf.y < a.shelf.y + a.height;

test('cells hold their images, are aligned to their coarsest level, never overlap, and all come back', () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 4096 }), fc.constantFrom(7, 30, 33, 64, 500));
  const step = fc.oneof(fc.tuple(side, side), fc.tuple(side, side), fc.nat());
  const holds = fc.property(fc.array(step, { maxLength: 150, size: 'max' }), (steps) => {
    const space = createSpace();
    const cells: Cell[] = [];
    for (const next of steps) {
      if (typeof next === 'number') {
        for (const cell of cells.splice(next % (cells.length + 1), 1)) freeCell(space, cell);
        continue;
      }
      const cell = takeCell(space, ...cellSizeFor(...next));
      const { x, width, height, maxLevel, shelf } = cell;
      expect(width >= next[0] && height >= next[1]).toBe(true);
      expect((x | shelf.y | width | height) % 2 ** maxLevel).toBe(0);
      expect(Math.max(x + width, shelf.y + height)).toBeLessThanOrEqual(shelf.page.size);
      expect(space.pages[shelf.page.index]).toBe(shelf.page);
      expect(cells.some((other) => overlap(cell, other))).toBe(false);
      cells.push(cell);
    }
    for (const cell of cells) freeCell(space, cell);
    expect(space.pages.filter(Boolean)).toEqual([]);
  });
  fc.assert(holds, { seed: 1, numRuns: 100 });
});

test('endless replacing stays within twice the area in use', () => {
  const space = createSpace();
  const random = createRandom(1);
  const takeAny = () => takeCell(space, ...cellSizeFor(Math.ceil(random(8, 200)), Math.ceil(random(8, 200))));
  const cells = Array.from({ length: 2000 }, takeAny);
  for (let round = 0; round < 50_000; round++) {
    const index = Math.floor(random(0, cells.length));
    freeCell(space, cells[index]);
    cells[index] = takeAny();
  }
  const pagesInUse = cells.reduce((sum, { width, height }) => sum + width * height, 0) / 2048 ** 2;
  expect(space.pages.length).toBeLessThan(2 * pagesInUse);
});

test('a full atlas refuses, and takes more once a cell is freed', () => {
  const space = createSpace();
  const cells = Array.from({ length: 192 }, () => takeCell(space, 2048, 2048));
  expect(() => takeCell(space, 1, 1)).toThrow('All 192 atlas pages are full');
  freeCell(space, cells[7]);
  expect(takeCell(space, 1, 1).shelf.page.index).toBe(7);
});
