import type { World } from 'bitecs';
import { getImpostors, type Species } from '../../components/impostor.ts';
import type { Body } from '../../components/model.ts';
import { getResource, getState } from '../../components/world-state.ts';
import { BANK_SHIFT, EXTRAS, FRAME, RECORD } from '../billboard/quads.ts';
import { getViews } from '../billboard/view.ts';
import { grown } from '../../components/grown.ts';
import { CLOSENESS } from './body-space.ts';
import {
  addCell,
  type Cell,
  type Cells,
  createCells,
  findRoom,
  LEAST_CELL,
  largestCell,
  removeCell,
  reserveOf,
} from './cells.ts';
import { MESH_SHARE } from './fit-quads.ts';
import { frameShot } from './shot.ts';
import { cellPixelsFor, errorOf, nearestCell, PIXELS, WISH, writeWish } from './wishes.ts';

/** Which picture each dynamic impostor shows. It needs no GL: a renderer draws the shown cells that it lacks. */
interface Plan {
  cells: Cells;
  /** In the last tick, by any camera. */
  shown: Cell[];
  refreshes: number;
  /** By entity: the id of its last cell, which is usually right again. */
  lastCells: Uint16Array;
  /** The wishes that no cell serves. The first is scratch space. */
  wishes: Float64Array;
  stale: Stale;
}

/** Columns, one row per stale wish. */
interface Stale {
  count: number;
  species: Species[];
  /** The nearest so far. */
  cells: (Cell | undefined)[];
  errors: number[];
  /** Where the cell's id goes. */
  records: Float32Array[];
  indices: number[];
  ids: number[];
}

function createPlan(world: World): Plan {
  return {
    cells: createCells(getImpostors(world).settings.atlasSize),
    shown: [],
    refreshes: 0,
    lastCells: new Uint16Array(getState(world).capacity),
    wishes: new Float64Array(256 * WISH),
    stale: { count: 0, species: [], cells: [], errors: [], records: [], indices: [], ids: [] },
  };
}

export const getPlan = (world: World): Plan => getResource(world, createPlan);

/** Runs after the cameras have their quads, and gives every quad in `bank` a cell in place of its species. */
export function planCells(world: World, bank: number): void {
  const plan = getPlan(world);
  const { cells, stale } = plan;
  const { bySlot, settings } = getImpostors(world);
  cells.tick++;
  plan.shown.length = plan.refreshes = stale.count = 0;
  for (const [species, list] of cells.bySpecies) {
    if (bySlot[species.slot] === species && species.dynamic) continue;
    while (list.length > 0) removeCell(cells, list[list.length - 1]);
  }
  gatherWishes(world, plan, bank);
  refreshWorst(plan, settings.refreshBudget, settings.refreshAngle);
  settleStale(plan, settings.refreshAngle);
  for (const [species, list] of cells.bySpecies) {
    for (let place = list.length - 1; place >= 0; place--) {
      const cell = list[place];
      if (cell.revision !== species.revision && cell.shown !== cells.tick) removeCell(cells, cell);
    }
  }
}

function show(plan: Plan, cell: Cell, records: Float32Array, index: number, eid: number): void {
  records[index * RECORD + FRAME] = plan.lastCells[eid] = cell.id;
  if (cell.shown !== plan.cells.tick) plan.shown.push(cell);
  cell.shown = plan.cells.tick;
}

function gatherWishes(world: World, plan: Plan, bank: number): void {
  const { bySlot, settings } = getImpostors(world);
  const { refreshAngle } = settings;
  const mostPixels = largestCell(settings.atlasSize);
  const { cells, stale, lastCells } = plan;
  for (const view of getViews(world).values()) {
    const { groups, records, extras, ids, count } = view.quads;
    for (let index = 0; index < count; index++) {
      if (groups[index] >> BANK_SHIFT !== bank || extras[index * EXTRAS + MESH_SHARE] === 1) continue;
      const species = bySlot[records[index * RECORD + FRAME]] as Species;
      const at = (stale.count + 1) * WISH;
      if (at === plan.wishes.length) plan.wishes = grown(plan.wishes, at * 2);
      writeWish(plan.wishes, at, view, index, mostPixels);

      let cell = cells.grid[lastCells[ids[index]]];
      let error = cell?.species === species ? errorOf(cell, plan.wishes, at, refreshAngle) : Infinity;
      if (error > refreshAngle) {
        const list = cells.bySpecies.get(species);
        cell = list && nearestCell(list, plan.wishes, at, refreshAngle);
        if (cell) error = errorOf(cell, plan.wishes, at, refreshAngle);
      }
      if (cell && error <= refreshAngle) {
        cell.fresh = cells.tick;
        show(plan, cell, records, index, ids[index]);
        continue;
      }
      const row = stale.count++;
      stale.species[row] = species;
      stale.cells[row] = cell;
      stale.errors[row] = error;
      stale.records[row] = records;
      stale.indices[row] = index;
      stale.ids[row] = ids[index];
    }
  }
}

/** The stale wish whose error is largest on screen, among those that fit in less than `tooLarge`. */
function worstWish({ stale, wishes }: Plan, staleAngle: number, tooLarge: number): number {
  let worst = -1;
  let most = 0;
  for (let row = 0; row < stale.count; row++) {
    const pixels = wishes[(row + 1) * WISH + PIXELS];
    const cell = stale.cells[row];
    if (!cell) return row;
    if (stale.errors[row] <= staleAngle || pixels > tooLarge / 2) continue;
    // Waiting counts too, or a model that changes every tick would never be redrawn for its smaller instances.
    const urgency = stale.errors[row] * pixels * (1 + cell.species.revision - cell.revision);
    if (urgency <= most) continue;
    most = urgency;
    worst = row;
  }
  return worst;
}

function refreshWorst(plan: Plan, budget: number, staleAngle: number): void {
  const { cells, stale, wishes } = plan;
  const costOf = (cell: Cell): number => (cell.fresh === cells.tick ? Infinity : cell.shown);
  let tooLarge = Infinity;
  for (
    let row = worstWish(plan, staleAngle, tooLarge);
    row >= 0;
    row = worstWish(plan, staleAngle, tooLarge)
  ) {
    const species = stale.species[row];
    // A species' first picture can't wait, or there would be a hole.
    const isFirst = !stale.cells[row];
    if (!isFirst && plan.refreshes >= budget) return;
    const at = (row + 1) * WISH;
    let pixels = cellPixelsFor(wishes[at + PIXELS]);
    let room = findRoom(cells, pixels, species, costOf);
    if (room < 0 && !isFirst) {
      tooLarge = pixels;
      continue;
    }
    if (room < 0) [room, pixels] = [reserveOf(cells, species), LEAST_CELL];

    const body = species.body as Body;
    const look = Array.from(wishes.subarray(at, at + 3));
    const shot = frameShot(body.outline, look, wishes[at + CLOSENESS], pixels);
    const { revision } = species;
    const cell = addCell(cells, room, {
      ...shot,
      pixels,
      species,
      body,
      revision,
      shown: 0,
      fresh: cells.tick,
    });
    plan.refreshes++;
    for (let other = 0; other < stale.count; other++) {
      if (stale.species[other] !== species) continue;
      const error = errorOf(cell, wishes, (other + 1) * WISH, staleAngle);
      if (error >= stale.errors[other]) continue;
      stale.errors[other] = error;
      stale.cells[other] = cell;
    }
  }
}

function settleStale(plan: Plan, staleAngle: number): void {
  const { cells, stale, wishes } = plan;
  for (let row = 0; row < stale.count; row++) {
    let cell = stale.cells[row] as Cell;
    if (cells.grid[cell.id] !== cell)
      cell = nearestCell(cells.bySpecies.get(cell.species) as Cell[], wishes, (row + 1) * WISH, staleAngle);
    show(plan, cell, stale.records[row], stale.indices[row], stale.ids[row]);
  }
}
