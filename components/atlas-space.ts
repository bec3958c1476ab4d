/**
 * Finds room on atlas pages. Packing libraries neither free space nor align it, and both are needed here:
 * a cell aligned to 2^n texels shares no texel with its neighbours down to mip level n.
 */

export const PAGE_SIZE = 2048;
export const MAX_IMAGE_SIZE = 4096;
/** Pages are bound in banks, and a draw reads one bank. */
export const PAGES_PER_BANK = 8;
export const ATLAS_BANKS = 24;

/** The free stretches of a line, as sorted pairs of start and end. */
type Gaps = number[];

export interface Page {
  index: number;
  size: number;
  rows: Gaps;
  shelves: number;
}

interface Shelf {
  page: Page;
  y: number;
  columns: Gaps;
  cells: number;
}

export interface Cell {
  shelf: Shelf;
  x: number;
  width: number;
  height: number;
  /** The coarsest mip level at which the cell is still whole texels. */
  maxLevel: number;
}

export interface AtlasSpace {
  /** An emptied page leaves a gap, which the next one fills. */
  pages: (Page | undefined)[];
  shelvesByHeight: Map<number, Shelf[]>;
}

const largestPowerOfTwoIn = (value: number): number => 2 ** (31 - Math.clz32(Math.max(value, 1)));
const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

function take(gaps: Gaps, length: number, alignment: number): number {
  for (let gap = 0; gap < gaps.length; gap += 2) {
    const start = roundUp(gaps[gap], alignment);
    const end = start + length;
    if (end > gaps[gap + 1]) continue;
    const before = start > gaps[gap] ? [gaps[gap], start] : [];
    const after = end < gaps[gap + 1] ? [end, gaps[gap + 1]] : [];
    gaps.splice(gap, 2, ...before, ...after);
    return start;
  }
  return -1;
}

function giveBack(gaps: Gaps, start: number, length: number): void {
  let gap = 0;
  while (gaps[gap] < start) gap += 2;
  gaps.splice(gap, 0, start, start + length);
  if (gaps[gap + 1] === gaps[gap + 2]) gaps.splice(gap + 1, 2);
  if (gaps[gap - 1] === gaps[gap]) gaps.splice(gap - 1, 2);
}

/** Rounding up by at most a quarter of the long side buys mip levels down to a few texels. */
export function cellSizeFor(imageWidth: number, imageHeight: number): [width: number, height: number] {
  const long = largestPowerOfTwoIn(Math.max(imageWidth, imageHeight));
  const short = largestPowerOfTwoIn(Math.min(imageWidth, imageHeight) * 2 - 1);
  const step = Math.max(1, long / 32, Math.min(long / 4, short));
  return [roundUp(imageWidth, step), roundUp(imageHeight, step)];
}

export function takeCell(space: AtlasSpace, width: number, height: number): Cell {
  const alignment = (width | height) & -(width | height);
  const shelves = space.shelvesByHeight.get(height) ?? [];
  space.shelvesByHeight.set(height, shelves);
  // Newest first: the older shelves are usually full.
  for (let index = shelves.length - 1; ; index--) {
    if (index < 0) index = shelves.push(openShelf(space, width, height)) - 1;
    const shelf = shelves[index];
    const x = take(shelf.columns, width, alignment);
    if (x < 0) continue;
    shelf.cells++;
    return { shelf, x, width, height, maxLevel: Math.log2(alignment) };
  }
}

function openShelf({ pages }: AtlasSpace, width: number, height: number): Shelf {
  const openOn = (page?: Page): Shelf | undefined => {
    const y = page && page.size >= width ? take(page.rows, height, height & -height) : -1;
    if (!page || y < 0) return undefined;
    page.shelves++;
    return { page, y, columns: [0, page.size], cells: 0 };
  };
  for (const page of pages) {
    const shelf = openOn(page);
    if (shelf) return shelf;
  }
  const index = [...pages, undefined].indexOf(undefined);
  if (index === ATLAS_BANKS * PAGES_PER_BANK) {
    throw new RangeError(`All ${index} atlas pages are full. Free some images with removeImage.`);
  }
  const size = Math.max(width, height) > PAGE_SIZE ? MAX_IMAGE_SIZE : PAGE_SIZE;
  pages[index] = { index, size, rows: [0, size], shelves: 0 };
  return openOn(pages[index]) as Shelf;
}

export function freeCell(space: AtlasSpace, { shelf, x, width, height }: Cell): void {
  giveBack(shelf.columns, x, width);
  if (--shelf.cells > 0) return;
  const shelves = space.shelvesByHeight.get(height) as Shelf[];
  shelves.splice(shelves.indexOf(shelf), 1);
  giveBack(shelf.page.rows, shelf.y, height);
  if (--shelf.page.shelves === 0) space.pages[shelf.page.index] = undefined;
}
