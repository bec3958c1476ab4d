import type { Species } from '../../components/impostor.ts';
import type { Body } from '../../components/model.ts';
import type { Square } from './capture.ts';
import type { Shot } from './shot.ts';

/** The smallest cell's side in pixels. Cells are powers of two, on a grid of their own size. */
export const LEAST_CELL = 16;
export const largestCell = (atlasSize: number): number => atlasSize / 4;

/** One picture in the dynamic atlas. A refresh makes a new Cell, so a renderer can tell by identity what it lacks. */
export interface Cell extends Square, Shot {
  /** The grid square of its bottom left corner. */
  id: number;
  species: Species;
  /** As the model was then. */
  body: Body;
  revision: number;
  /** The last tick in which an entity showed it, and the last in which it was not stale for one. */
  shown: number;
  fresh: number;
}

export interface Cells {
  /** The atlas's side in grid squares. */
  side: number;
  /** The cell that covers each grid square. */
  grid: (Cell | undefined)[];
  /** Each in rising order of `look[0]`, for the search for the nearest. */
  bySpecies: Map<Species, Cell[]>;
  tick: number;
}

export function createCells(atlasSize: number): Cells {
  const side = atlasSize / LEAST_CELL;
  return { side, grid: Array.from({ length: side * side }), bySpecies: new Map(), tick: 0 };
}

/** The place of the first cell whose `look[0]` is not below `x`. */
export function placeAmong(list: Cell[], x: number): number {
  let low = 0;
  for (let high = list.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (list[middle].look[0] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

function cover({ grid, side }: Cells, { id, pixels }: Cell, occupant: Cell | undefined): void {
  const span = pixels / LEAST_CELL;
  for (let row = 0; row < span; row++) grid.fill(occupant, id + row * side, id + row * side + span);
}

export function removeCell(cells: Cells, cell: Cell): void {
  const list = cells.bySpecies.get(cell.species) as Cell[];
  list.splice(list.indexOf(cell), 1);
  if (list.length === 0) cells.bySpecies.delete(cell.species);
  cover(cells, cell, undefined);
}

/** Puts a cell where `findRoom` said, in place of any that were there. */
export function addCell(cells: Cells, id: number, picture: Omit<Cell, 'id' | 'x' | 'y'>): Cell {
  const { grid, side, bySpecies } = cells;
  const span = picture.pixels / LEAST_CELL;
  for (let square = 0; square < span * span; square++) {
    const occupant = grid[id + Math.floor(square / span) * side + (square % span)];
    if (occupant) removeCell(cells, occupant);
  }
  const cell = { ...picture, id, x: (id % side) * LEAST_CELL, y: Math.floor(id / side) * LEAST_CELL };
  const list = bySpecies.get(cell.species) ?? [];
  bySpecies.set(cell.species, list);
  list.splice(placeAmong(list, cell.look[0]), 0, cell);
  cover(cells, cell, cell);
  return cell;
}

/** The top row of the grid has a square for each species, so that it can have a picture however full the rest is. */
export const reserveOf = ({ side }: Cells, species: Species): number => side * (side - 1) + species.slot;

/**
 * The id of the square of `pixels` whose costliest occupant costs least, or −1 if all cost Infinity.
 * It never takes the last cell of another species.
 */
export function findRoom(
  cells: Cells,
  pixels: number,
  taker: Species,
  costOf: (cell: Cell) => number,
): number {
  const { grid, side } = cells;
  const span = pixels / LEAST_CELL;
  const kept = new Set<Cell>();
  for (const [species, list] of cells.bySpecies) if (species !== taker) kept.add(list[0]);
  let best = -1;
  let leastCost = Infinity;
  for (let bottom = 0; bottom + span < side; bottom += span) {
    for (let id = bottom * side; id < (bottom + 1) * side; id += span) {
      let cost = -1;
      let previous: Cell | undefined;
      for (let row = 0; row < span && cost < leastCost; row++) {
        for (let square = id + row * side; square < id + row * side + span; square++) {
          const occupant = grid[square];
          if (!occupant || occupant === previous) continue;
          cost = Math.max(cost, kept.has(occupant) ? Infinity : costOf(occupant));
          previous = occupant;
        }
      }
      if (cost < 0) return id;
      if (cost >= leastCost) continue;
      leastCost = cost;
      best = id;
    }
  }
  return best;
}
