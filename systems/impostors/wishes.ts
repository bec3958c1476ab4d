import type { View } from '../billboard/view.ts';
import { ballRadius, CLOSENESS, writeLook } from './body-space.ts';
import { type Cell, LEAST_CELL, placeAmong } from './cells.ts';
import { pixelsPerUnit } from './fit-quads.ts';

/** A wish is the picture that one entity should show to one camera. It starts with the look and the closeness. */
export const WISH = 5;
/** The diameter on screen, within the sizes that cells come in. */
export const PIXELS = 4;

/** A cell serves from a little under the size on screen to a little over twice it, so that sizes don't flap. */
const LEAST_DETAIL = 0.85;
const MOST_DETAIL = 2.4;
/** How many changes of its model count against a cell. */
const MOST_BEHIND = 8;

export const cellPixelsFor = (pixels: number): number => 2 ** Math.ceil(Math.log2(pixels));

/** Sees a quad's model as body.vert.glsl does. */
export function writeWish(
  wishes: Float64Array,
  at: number,
  view: View,
  index: number,
  mostPixels: number,
): void {
  const distance = writeLook(wishes, at, view, view.quads, index);
  const pixels = (2 * ballRadius(view.quads, index) * pixelsPerUnit(view)) / distance;
  wishes[at + PIXELS] = Math.min(Math.max(pixels, LEAST_CELL), mostPixels);
}

/** How badly a cell serves a wish, in radians. Past `staleAngle` it is stale, as any of a wrong size or an old model is. */
export function errorOf(cell: Cell, wishes: Float64Array, at: number, staleAngle: number): number {
  const { look } = cell;
  const angle = Math.sqrt(
    (look[0] - wishes[at]) ** 2 + (look[1] - wishes[at + 1]) ** 2 + (look[2] - wishes[at + 2]) ** 2,
  );
  // A change of perspective moves a point of the unit ball at most half as far as the same turn.
  let error = angle + Math.abs(cell.closeness - wishes[at + CLOSENESS]) / 2;
  const detail = cell.pixels / wishes[at + PIXELS];
  if (detail < LEAST_DETAIL) error += staleAngle / detail;
  else if (detail > MOST_DETAIL) error += (staleAngle * detail) / 2;
  const behind = cell.species.revision - cell.revision;
  return behind > 0 ? error + staleAngle * (1 + Math.min(behind, MOST_BEHIND)) : error;
}

/** Searches outward from the wish along the list's order, until that alone is worse than the best so far. */
export function nearestCell(list: Cell[], wishes: Float64Array, at: number, staleAngle: number): Cell {
  const start = placeAmong(list, wishes[at]);
  let best = list[0];
  let leastError = Infinity;
  for (let step = 1; step >= -1; step -= 2) {
    for (let place = step > 0 ? start : start - 1; place >= 0 && place < list.length; place += step) {
      if (Math.abs(list[place].look[0] - wishes[at]) >= leastError) break;
      const error = errorOf(list[place], wishes, at, staleAngle);
      if (error >= leastError) continue;
      leastError = error;
      best = list[place];
    }
  }
  return best;
}
