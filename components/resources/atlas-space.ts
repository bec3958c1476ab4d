/**
 * Finds room on atlas pages. Packing libraries neither free space nor align it, and both are needed here:
 * a rect aligned to 2^n texels shares no texel with its neighbours down to mip level n.
 */

/** A page starts small and doubles, up to PAGE_SIZE, so that a few images cost little GPU memory. */
const FIRST_PAGE_SIZE = 256;
const PAGE_SIZE = 2048;
export const MAX_IMAGE_SIZE = 4096;
/** With this many pages, they double once more, to MAX_IMAGE_SIZE: more pages would soon split draws. */
const MANY_PAGES = 4;
/** A page up to this size is too cheap to be worth emptying. */
const SMALL_PAGE_SIZE = 512;
/** Pages are bound in banks, and a draw reads one bank. */
export const PAGES_PER_BANK = 8;
export const ATLAS_BANKS = 24;

/** The free stretches of a line, as sorted pairs of start and end. */
type Gaps = number[];

export interface Page {
  index: number;
  size: number;
  rows: Gaps;
  /** The texels in its rects, now and at most. */
  area: number;
  peakArea: number;
  /** It takes no more rects, and goes when its last one has moved out. */
  closed: boolean;
}

interface Shelf {
  page: Page;
  y: number;
  columns: Gaps;
  rects: number;
}

export interface AtlasRect {
  shelf: Shelf;
  x: number;
  width: number;
  height: number;
  /** The coarsest mip level at which the rect is still whole texels. */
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
export function rectSizeFor(imageWidth: number, imageHeight: number): [width: number, height: number] {
  const long = largestPowerOfTwoIn(Math.max(imageWidth, imageHeight));
  const short = largestPowerOfTwoIn(Math.min(imageWidth, imageHeight) * 2 - 1);
  const step = Math.max(1, long / 32, Math.min(long / 4, short));
  return [roundUp(imageWidth, step), roundUp(imageHeight, step)];
}

export function takeRect(space: AtlasSpace, width: number, height: number): AtlasRect {
  const alignment = (width | height) & -(width | height);
  const shelves = space.shelvesByHeight.get(height) ?? [];
  space.shelvesByHeight.set(height, shelves);
  for (;;) {
    // Newest first: the older shelves are usually full.
    for (let index = shelves.length - 1; index >= 0; index--) {
      const shelf = shelves[index];
      const { page } = shelf;
      const x = page.closed ? -1 : take(shelf.columns, width, alignment);
      if (x < 0) continue;
      shelf.rects++;
      page.area += width * height;
      page.peakArea = Math.max(page.peakArea, page.area);
      return { shelf, x, width, height, maxLevel: Math.log2(alignment) };
    }
    const shelf = openShelf(space, width, height);
    if (shelf) shelves.push(shelf);
    else makeRoom(space, width, height);
  }
}

const openPages = ({ pages }: AtlasSpace): Page[] =>
  pages.filter((page): page is Page => !!page && !page.closed);

export const bankOf = (page: Page): number => Math.floor(page.index / PAGES_PER_BANK);

export const canOpenPage = ({ pages }: AtlasSpace): boolean =>
  pages.length < ATLAS_BANKS * PAGES_PER_BANK || pages.includes(undefined);

function openShelf(space: AtlasSpace, width: number, height: number): Shelf | undefined {
  for (const page of openPages(space)) {
    const y = page.size >= width ? take(page.rows, height, height & -height) : -1;
    if (y >= 0) return { page, y, columns: [0, page.size], rects: 0 };
  }
  return undefined;
}

/** Doubles a page that the rect will fit on in the end, or else opens one. */
function makeRoom(space: AtlasSpace, width: number, height: number): void {
  const { pages, shelvesByHeight } = space;
  const open = openPages(space);
  const limit = open.length < MANY_PAGES ? PAGE_SIZE : MAX_IMAGE_SIZE;
  const freeFrom = ({ rows, size }: Page): number => (rows.at(-1) === size ? rows[rows.length - 2] : size);
  const page = open.find(
    (page) => Math.max(width, roundUp(freeFrom(page), height & -height) + height) <= limit,
  );
  if (page) {
    for (const shelf of [...shelvesByHeight.values()].flat())
      if (shelf.page === page) giveBack(shelf.columns, page.size, page.size);
    giveBack(page.rows, page.size, page.size);
    page.size *= 2;
  } else if (canOpenPage(space)) {
    const index = [...pages, undefined].indexOf(undefined);
    const size = largestPowerOfTwoIn(Math.max(width, height, FIRST_PAGE_SIZE) * 2 - 1);
    pages[index] = { index, size, rows: [0, size], area: 0, peakArea: 0, closed: false };
  } else {
    const closed = pages.find((page) => page?.closed);
    if (!closed)
      throw new RangeError(`All ${pages.length} atlas pages are full. Free some images with removeImage.`);
    closed.closed = false;
  }
}

export function freeRect(
  { pages, shelvesByHeight }: AtlasSpace,
  { shelf, x, width, height }: AtlasRect,
): void {
  const { page } = shelf;
  giveBack(shelf.columns, x, width);
  page.area -= width * height;
  if (--shelf.rects > 0) return;
  const shelves = shelvesByHeight.get(height) as Shelf[];
  shelves.splice(shelves.indexOf(shelf), 1);
  giveBack(page.rows, shelf.y, height);
  if (page.area > 0) return;
  pages[page.index] = undefined;
  pages.length = pages.findLastIndex(Boolean) + 1;
}

/**
 * Closes the pages that have lost two thirds of what they held, so that moving the rest costs less than was freed.
 * It also closes those that split draws while an earlier bank has room. Returns whether it closed any.
 */
export function closeWastefulPages(space: AtlasSpace): boolean {
  const banksNeeded = Math.ceil(space.pages.filter(Boolean).length / PAGES_PER_BANK);
  const wasteful = openPages(space).filter(
    (page) => (page.size > SMALL_PAGE_SIZE && page.area < page.peakArea / 3) || bankOf(page) >= banksNeeded,
  );
  for (const page of wasteful) page.closed = true;
  return wasteful.length > 0;
}
