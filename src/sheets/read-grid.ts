import { checkInteger, checkOptionNames } from '../../components/ecs/checks.ts';
import { readFields } from './fields.ts';
import type { Layout, Size } from './layout.ts';
import { checkLimit, MAX_FRAMES } from './limits.ts';

/** Give `width` or `columns`, and `height` or `rows`. Frames are numbered from 0, row by row from the top left. */
export interface Grid {
  /** Of one frame, in pixels. */
  width?: number;
  height?: number;
  columns?: number;
  rows?: number;
  /** Pixels around the grid. */
  margin?: number;
  /** Pixels between frames. */
  spacing?: number;
  /** For a last row that isn't full. */
  count?: number;
}

export function checkGrid(grid: Grid): void {
  const names = ['width', 'height', 'columns', 'rows', 'count', 'margin', 'spacing'];
  checkOptionNames('grid', readFields('grid', grid), names);
  for (const [name, value] of Object.entries(grid)) {
    checkInteger(`grid.${name}`, value, name === 'margin' || name === 'spacing' ? 0 : 1, MAX_FRAMES);
  }
  if (!(grid.width ?? grid.columns) || !(grid.height ?? grid.rows)) {
    throw new TypeError('grid is incomplete. Give width or columns, and height or rows.');
  }
}

/** The size and number of cells along one side of the image. */
function divide(length: number, grid: Grid, givenSize?: number, givenCount?: number): number[] {
  const { margin = 0, spacing = 0 } = grid;
  // Some tools leave the far margin out.
  const count = givenCount ?? Math.floor((length - margin + spacing) / ((givenSize as number) + spacing));
  return [givenSize ?? (length - 2 * margin + spacing) / count - spacing, count];
}

export function readGrid(file: string, grid: Grid, image: Size): Layout {
  const { margin = 0, spacing = 0 } = grid;
  const [width, columns] = divide(image.width, grid, grid.width, grid.columns);
  const [height, rows] = divide(image.height, grid, grid.height, grid.rows);
  if (Math.min(width, height, columns, rows) < 1) {
    throw new RangeError(
      `The grid ${JSON.stringify(grid)} does not fit the ${image.width}×${image.height} px image. Check both.`,
    );
  }
  const { count = columns * rows } = grid;
  checkLimit(count, MAX_FRAMES, 'frames');
  checkInteger('grid.count', count, 1, columns * rows);
  const frames = Array.from({ length: count }, (_, index) => ({
    name: String(index),
    x: margin + (index % columns) * (width + spacing),
    y: margin + Math.floor(index / columns) * (height + spacing),
    width,
    height,
    turns: 0,
  }));
  return { file, images: [{ name: file, resolution: 1, frames }], animations: new Map(), related: [] };
}
