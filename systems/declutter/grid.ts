import { BOX } from './boxes.ts';

/** The boxes that have been given room on the screen, by the cells that they touch. */
export interface Grid {
  /** Empties it, and fits its cells to these boxes. */
  reset(
    entries: { count: number; boxes: Float32Array; gaps: Float32Array },
    viewport: { width: number; height: number },
  ): void;
  add(box: number): void;
  /** Whether the box comes within its gap of an added one that `isInTheWay`. */
  isBlocked(box: number, isInTheWay: (other: number) => boolean): boolean;
}

export function createGrid(): Grid {
  let boxes: Float32Array = new Float32Array(0);
  let gaps = boxes;
  /** Each cell is a linked list. A link is a box and then the place of the next link, or −1. */
  let cells = new Int32Array(0);
  const links: number[] = [];
  let linksEnd = 0;
  let columns = 0;
  let rows = 0;
  const cellsPerPixel = new Float64Array(2);

  const columnOf = (x: number): number => Math.min(Math.max((x * cellsPerPixel[0]) | 0, 0), columns - 1);
  const rowOf = (y: number): number => Math.min(Math.max((y * cellsPerPixel[1]) | 0, 0), rows - 1);

  const reset: Grid['reset'] = (entries, { width, height }) => {
    const { count } = entries;
    ({ boxes, gaps } = entries);
    let widths = 0;
    let heights = 0;
    for (let at = 0; at < count * BOX; at += BOX) {
      widths += boxes[at + 2] - boxes[at];
      heights += boxes[at + 3] - boxes[at + 1];
    }
    // About the size of a box, but never many more cells than boxes.
    const most = 2 * Math.sqrt(count);
    columns = Math.ceil(Math.min((width * count) / widths, most));
    rows = Math.ceil(Math.min((height * count) / heights, most));
    cellsPerPixel[0] = columns / width;
    cellsPerPixel[1] = rows / height;
    if (cells.length < columns * rows) cells = new Int32Array(2 * columns * rows);
    cells.fill(-1, 0, columns * rows);
    linksEnd = 0;
  };

  function add(box: number): void {
    const at = box * BOX;
    const firstColumn = columnOf(boxes[at]);
    const lastColumn = columnOf(boxes[at + 2]);
    for (let row = rowOf(boxes[at + 1]), lastRow = rowOf(boxes[at + 3]); row <= lastRow; row++) {
      for (let cell = row * columns + firstColumn; cell <= row * columns + lastColumn; cell++) {
        links[linksEnd] = box;
        links[linksEnd + 1] = cells[cell];
        cells[cell] = linksEnd;
        linksEnd += 2;
      }
    }
  }

  // biome-ignore format: one box per line
  const isBlocked: Grid['isBlocked'] = (box, isInTheWay) => {
    const gap = gaps[box];
    const left = boxes[box * BOX] - gap, bottom = boxes[box * BOX + 1] - gap, right = boxes[box * BOX + 2] + gap, top = boxes[box * BOX + 3] + gap;
    const firstColumn = columnOf(left), lastColumn = columnOf(right), lastRow = rowOf(top);
    for (let row = rowOf(bottom); row <= lastRow; row++) {
      for (let cell = row * columns + firstColumn; cell <= row * columns + lastColumn; cell++) {
        for (let link = cells[cell]; link >= 0; link = links[link + 1]) {
          const at = links[link] * BOX;
          // One branch instead of four that can't be predicted.
          const overlaps = +(boxes[at] < right) & +(boxes[at + 1] < top) & +(boxes[at + 2] > left) & +(boxes[at + 3] > bottom);
          if (overlaps && isInTheWay(links[link])) return true;
        }
      }
    }
    return false;
  };

  return { reset, add, isBlocked };
}
