import type { World } from 'bitecs';
import { grown } from '../../../components/ecs/grown.ts';
import { getResource, getState } from '../../../components/ecs/world-state.ts';
import type { LoadedModel } from '../../../components/resources/model.ts';
import { getSpeciesTable, type Species } from '../../../components/resources/species.ts';
import type { View } from '../../view/view.ts';
import { frameCapture } from '../model/capture-view.ts';
import { CLOSENESS } from '../model/model-space.ts';
import { meshShareOf, speciesOf } from '../model/pose.ts';
import { errorOf, nearestTile, PIXELS, REQUEST, tilePixelsFor, writeRequest } from './capture-requests.ts';
import {
  addTile,
  createTiles,
  findRoom,
  LEAST_TILE,
  largestTile,
  removeTile,
  reserveOf,
  type Tile,
  type Tiles,
} from './tiles.ts';
import { visitDynamic } from './visit-dynamic.ts';

/** Which picture each dynamic impostor shows. It needs no GL: a renderer draws the shown tiles that it lacks. */
interface Plan {
  tiles: Tiles;
  /** In the last tick, by any camera. */
  shown: Tile[];
  refreshes: number;
  /** In any tick, though that tile may be gone. */
  hasCaptured: boolean;
  /** The id of each entity's last tile, and then each Static slot's: one for cameras, one for lights. It is usually right again. */
  lastTiles: Uint16Array;
  /** The requests that no tile serves. The first is scratch space. */
  requests: Float64Array;
  stale: Stale;
}

/** Columns, one row per stale request. */
interface Stale {
  count: number;
  species: Species[];
  /** The nearest so far. */
  tiles: (Tile | undefined)[];
  errors: number[];
  /** Where the tile's id goes. */
  tileIds: Float32Array[];
  places: number[];
  /** Places in `lastTiles`. */
  owners: number[];
}

function createPlan(world: World): Plan {
  return {
    tiles: createTiles(getSpeciesTable(world).settings.atlasSize),
    shown: [],
    refreshes: 0,
    hasCaptured: false,
    lastTiles: new Uint16Array(0),
    requests: new Float64Array(256 * REQUEST),
    stale: { count: 0, species: [], tiles: [], errors: [], tileIds: [], places: [], owners: [] },
  };
}

export const getPlan = (world: World): Plan => getResource(world, createPlan);

/** Runs after the cameras have their quads, and gives every dynamic impostor a tile. */
export function planTiles(world: World, views: View[]): void {
  const plan = getPlan(world);
  const { tiles, stale } = plan;
  const { bySlot, settings } = getSpeciesTable(world);
  tiles.tick++;
  plan.shown.length = plan.refreshes = stale.count = 0;
  for (const [species, list] of tiles.bySpecies) {
    if (bySlot[species.slot] === species && species.dynamic) continue;
    while (list.length > 0) removeTile(tiles, list[list.length - 1]);
  }
  for (const view of views) gatherRequests(world, plan, view);
  refreshWorst(plan, settings.refreshBudget, settings.refreshAngle);
  settleStale(plan, settings.refreshAngle);
  for (const [species, list] of tiles.bySpecies) {
    for (let place = list.length - 1; place >= 0; place--) {
      const tile = list[place];
      if (tile.revision !== species.revision && tile.shown !== tiles.tick) removeTile(tiles, tile);
    }
  }
}

function show(plan: Plan, tile: Tile, tileIds: Float32Array, place: number, owner: number): void {
  tileIds[place] = plan.lastTiles[owner] = tile.id;
  if (tile.shown !== plan.tiles.tick) plan.shown.push(tile);
  tile.shown = plan.tiles.tick;
}

function gatherRequests(world: World, plan: Plan, view: View): void {
  const table = getSpeciesTable(world);
  const { settings } = table;
  const { refreshAngle } = settings;
  const mostPixels = largestTile(settings.atlasSize);
  const { capacity } = getState(world);
  const owners = 2 * (capacity + view.statics.ids.length);
  if (plan.lastTiles.length < owners) plan.lastTiles = grown(plan.lastTiles, owners);
  const { tiles, stale, lastTiles } = plan;
  visitDynamic(view, (dynamics, index, place) => {
    const species = speciesOf(table, dynamics.list, index) as Species;
    // A view can be filled again after its tick, when a Static record is out of date.
    if (!species.dynamic) return;
    // A whole mesh needs no tile, but the world's first one compiles shaders, which is better done now.
    if (meshShareOf(dynamics.list, index) === 1 && (plan.hasCaptured || species.meshPixels === 0)) return;
    const at = (stale.count + 1) * REQUEST;
    if (at === plan.requests.length) plan.requests = grown(plan.requests, at * 2);
    writeRequest(plan.requests, at, view, dynamics, index, mostPixels);

    // A cluster's members lie side by side in their slots, but not in their ids.
    const owner =
      (dynamics.list === view.statics ? capacity + index : dynamics.list.ids[index]) * 2 +
      (view.shadowsFor ? 1 : 0);
    let tile = tiles.grid[lastTiles[owner]];
    let error = tile?.species === species ? errorOf(tile, plan.requests, at, refreshAngle) : Infinity;
    if (error > refreshAngle) {
      const list = tiles.bySpecies.get(species);
      tile = list && nearestTile(list, plan.requests, at, refreshAngle);
      if (tile) error = errorOf(tile, plan.requests, at, refreshAngle);
    }
    if (tile && error <= refreshAngle) {
      tile.fresh = tiles.tick;
      return show(plan, tile, dynamics.tileIds, place, owner);
    }
    const row = stale.count++;
    stale.species[row] = species;
    stale.tiles[row] = tile;
    stale.errors[row] = error;
    stale.tileIds[row] = dynamics.tileIds;
    stale.places[row] = place;
    stale.owners[row] = owner;
  });
}

/** The stale request whose error is largest on screen, among those that fit in less than `tooLarge`. */
function worstRequest({ stale, requests }: Plan, staleAngle: number, tooLarge: number): number {
  let worst = -1;
  let most = 0;
  for (let row = 0; row < stale.count; row++) {
    const pixels = requests[(row + 1) * REQUEST + PIXELS];
    const tile = stale.tiles[row];
    if (!tile) return row;
    if (stale.errors[row] <= staleAngle || pixels > tooLarge / 2) continue;
    // Waiting counts too, or a model that changes every tick would never be redrawn for its smaller instances.
    const urgency = stale.errors[row] * pixels * (1 + tile.species.revision - tile.revision);
    if (urgency <= most) continue;
    most = urgency;
    worst = row;
  }
  return worst;
}

function refreshWorst(plan: Plan, budget: number, staleAngle: number): void {
  const { tiles, stale, requests } = plan;
  const costOf = (tile: Tile): number => (tile.fresh === tiles.tick ? Infinity : tile.shown);
  let tooLarge = Infinity;
  for (
    let row = worstRequest(plan, staleAngle, tooLarge);
    row >= 0;
    row = worstRequest(plan, staleAngle, tooLarge)
  ) {
    const species = stale.species[row];
    // A species' first picture can't wait, or there would be a hole.
    const isFirst = !stale.tiles[row];
    if (!isFirst && plan.refreshes >= budget) return;
    const at = (row + 1) * REQUEST;
    let pixels = tilePixelsFor(requests[at + PIXELS]);
    let room = findRoom(tiles, pixels, species, costOf);
    if (room < 0 && !isFirst) {
      tooLarge = pixels;
      continue;
    }
    if (room < 0) [room, pixels] = [reserveOf(tiles, species), LEAST_TILE];

    const model = species.model as LoadedModel;
    const look = Array.from(requests.subarray(at, at + 3));
    const captureView = frameCapture(model.outline, look, requests[at + CLOSENESS], pixels);
    const { revision } = species;
    const tile = addTile(tiles, room, {
      ...captureView,
      pixels,
      species,
      model,
      revision,
      shown: 0,
      fresh: tiles.tick,
    });
    plan.refreshes++;
    plan.hasCaptured = true;
    for (let other = 0; other < stale.count; other++) {
      if (stale.species[other] !== species) continue;
      const error = errorOf(tile, requests, (other + 1) * REQUEST, staleAngle);
      if (error >= stale.errors[other]) continue;
      stale.errors[other] = error;
      stale.tiles[other] = tile;
    }
  }
}

function settleStale(plan: Plan, staleAngle: number): void {
  const { tiles, stale, requests } = plan;
  for (let row = 0; row < stale.count; row++) {
    let tile = stale.tiles[row] as Tile;
    if (tiles.grid[tile.id] !== tile)
      tile = nearestTile(
        tiles.bySpecies.get(tile.species) as Tile[],
        requests,
        (row + 1) * REQUEST,
        staleAngle,
      );
    show(plan, tile, stale.tileIds[row], stale.places[row], stale.owners[row]);
  }
}
