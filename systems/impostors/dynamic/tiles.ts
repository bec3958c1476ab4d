import type { LoadedModel } from '../../../components/resources/model.ts';
import type { Species } from '../../../components/resources/species.ts';
import type { Square } from '../mesh/capture.ts';
import type { CaptureView } from '../model/capture-view.ts';

/** The smallest tile's side in pixels. Tiles are powers of two, on a grid of their own size. */
export const LEAST_TILE = 16;
export const largestTile = (atlasSize: number): number => atlasSize / 4;

/** One picture in the dynamic atlas. A refresh makes a new Tile, so a renderer can tell by identity what it lacks. */
export interface Tile extends Square, CaptureView {
  /** The grid square of its bottom left corner. */
  id: number;
  species: Species;
  /** As the model was then. */
  model: LoadedModel;
  revision: number;
  /** The last tick in which an entity showed it, and the last in which it was not stale for one. */
  shown: number;
  fresh: number;
}

export interface Tiles {
  /** The atlas's side in grid squares. */
  side: number;
  /** The tile that covers each grid square. */
  grid: (Tile | undefined)[];
  /** Each in rising order of `look[0]`, for the search for the nearest. */
  bySpecies: Map<Species, Tile[]>;
  tick: number;
}

export function createTiles(atlasSize: number): Tiles {
  const side = atlasSize / LEAST_TILE;
  return { side, grid: Array.from({ length: side * side }), bySpecies: new Map(), tick: 0 };
}

/** The place of the first tile whose `look[0]` is not below `x`. */
export function placeAmong(list: Tile[], x: number): number {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    if (list[middle].look[0] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

function cover({ grid, side }: Tiles, { id, pixels }: Tile, occupant: Tile | undefined): void {
  const span = pixels / LEAST_TILE;
  for (let row = 0; row < span; row++) grid.fill(occupant, id + row * side, id + row * side + span);
}

export function removeTile(tiles: Tiles, tile: Tile): void {
  const list = tiles.bySpecies.get(tile.species) as Tile[];
  list.splice(list.indexOf(tile), 1);
  if (list.length === 0) tiles.bySpecies.delete(tile.species);
  cover(tiles, tile, undefined);
}

/** Puts a tile where `findRoom` said, in place of any that were there. */
export function addTile(tiles: Tiles, id: number, picture: Omit<Tile, 'id' | 'x' | 'y'>): Tile {
  const { grid, side, bySpecies } = tiles;
  const span = picture.pixels / LEAST_TILE;
  for (let square = 0; square < span * span; square++) {
    const occupant = grid[id + Math.floor(square / span) * side + (square % span)];
    if (occupant) removeTile(tiles, occupant);
  }
  const tile = { ...picture, id, x: (id % side) * LEAST_TILE, y: Math.floor(id / side) * LEAST_TILE };
  const list = bySpecies.get(tile.species) ?? [];
  bySpecies.set(tile.species, list);
  list.splice(placeAmong(list, tile.look[0]), 0, tile);
  cover(tiles, tile, tile);
  return tile;
}

/** The top row of the grid has a square for each dynamic species, so that it can have a picture however full the rest is. */
export const reserveOf = ({ side }: Tiles, species: Species): number =>
  side * (side - 1) + species.dynamicSlot;

/**
 * The id of the square of `pixels` whose costliest occupant costs least, or −1 if all cost Infinity.
 * It never takes the last tile of another species.
 */
export function findRoom(
  tiles: Tiles,
  pixels: number,
  taker: Species,
  costOf: (tile: Tile) => number,
): number {
  const { grid, side } = tiles;
  const span = pixels / LEAST_TILE;
  const kept = new Set<Tile>();
  for (const [species, list] of tiles.bySpecies) if (species !== taker) kept.add(list[0]);
  let best = -1;
  let leastCost = Infinity;
  for (let bottom = 0; bottom + span < side; bottom += span) {
    for (let id = bottom * side; id < (bottom + 1) * side; id += span) {
      let cost = -1;
      let previous: Tile | undefined;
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
