import type { View } from '../../view/view.ts';
import { ballRadius, CLOSENESS, writeLook } from '../model/model-space.ts';
import { pixelsPerUnit } from '../model/pose.ts';
import { LEAST_TILE, placeAmong, type Tile } from './tiles.ts';
import type { Dynamics } from './visit-dynamic.ts';

/** A request is the picture that one entity should show to one camera. It starts with the look and the closeness. */
export const REQUEST = 5;
/** The diameter on screen, within the sizes that tiles come in. */
export const PIXELS = 4;

/** A tile serves from a little under the size on screen to a little over twice it, so that sizes don't flap. */
const LEAST_DETAIL = 0.85;
const MOST_DETAIL = 2.4;
/** How many changes of its model count against a tile. */
const MOST_BEHIND = 8;

export const tilePixelsFor = (pixels: number): number => 2 ** Math.ceil(Math.log2(pixels));

/** Sees a quad's model as model.vert.glsl does. */
export function writeRequest(
  requests: Float64Array,
  at: number,
  view: View,
  { list, origin }: Dynamics,
  index: number,
  mostPixels: number,
): void {
  const distance = writeLook(requests, at, view, list, index, origin);
  const pixels = (2 * ballRadius(list, index) * pixelsPerUnit(view)) / distance;
  requests[at + PIXELS] = Math.min(Math.max(pixels, LEAST_TILE), mostPixels);
}

/** How badly a tile serves a request, in radians. Past `staleAngle` it is stale, as any of a wrong size or an old model is. */
export function errorOf(tile: Tile, requests: Float64Array, at: number, staleAngle: number): number {
  const { look } = tile;
  const angle = Math.sqrt(
    (look[0] - requests[at]) ** 2 + (look[1] - requests[at + 1]) ** 2 + (look[2] - requests[at + 2]) ** 2,
  );
  // A change of perspective moves a point of the unit ball at most half as far as the same turn.
  let error = angle + Math.abs(tile.closeness - requests[at + CLOSENESS]) / 2;
  const detail = tile.pixels / requests[at + PIXELS];
  if (detail < LEAST_DETAIL) error += staleAngle / detail;
  else if (detail > MOST_DETAIL) error += (staleAngle * detail) / 2;
  const behind = tile.species.revision - tile.revision;
  return behind > 0 ? error + staleAngle * (1 + Math.min(behind, MOST_BEHIND)) : error;
}

/** Searches outward from the request along the list's order, until that alone is worse than the best so far. */
export function nearestTile(list: Tile[], requests: Float64Array, at: number, staleAngle: number): Tile {
  const start = placeAmong(list, requests[at]);
  let best = list[0];
  let leastError = Infinity;
  for (let step = 1; step >= -1; step -= 2) {
    for (let place = step > 0 ? start : start - 1; place >= 0 && place < list.length; place += step) {
      if (Math.abs(list[place].look[0] - requests[at]) >= leastError) break;
      const error = errorOf(list[place], requests, at, staleAngle);
      if (error >= leastError) continue;
      leastError = error;
      best = list[place];
    }
  }
  return best;
}
