import { CENTRE, EXTRAS, type Quads, RECORD } from '../billboard/quads.ts';
import type { View } from '../billboard/view.ts';
import { type Cell, LEAST_CELL, placeAmong } from './cells.ts';
import { HALF_AXES, pixelsPerUnit, ROTATION } from './fit-quads.ts';
import { MAX_CLOSENESS } from './shot.ts';

/** A wish is the picture that one entity should show to one camera. It starts with the look: x, y, z. */
export const WISH = 5;
export const CLOSENESS = 3;
/** The diameter on screen, within the sizes that cells come in. */
export const PIXELS = 4;

/** A cell serves from a little under the size on screen to a little over twice it, so that sizes don't flap. */
const LEAST_DETAIL = 0.85;
const MOST_DETAIL = 2.4;
/** How many changes of its model count against a cell. */
const MOST_BEHIND = 8;

export const cellPixelsFor = (pixels: number): number => 2 ** Math.ceil(Math.log2(pixels));

/** Writes `out[to..to + 3)`: a world-space vector in the model's unit ball. */
export function intoBody(
  out: Float64Array,
  to: number,
  { extras }: Quads,
  index: number,
  vector: ArrayLike<number>,
): void {
  const at = index * EXTRAS;
  // biome-ignore format: a quaternion
  const x = extras[at + ROTATION], y = extras[at + ROTATION + 1], z = extras[at + ROTATION + 2], w = extras[at + ROTATION + 3];
  const crossX = 2 * (y * vector[2] - z * vector[1]);
  const crossY = 2 * (z * vector[0] - x * vector[2]);
  const crossZ = 2 * (x * vector[1] - y * vector[0]);
  out[to] = (vector[0] - w * crossX + y * crossZ - z * crossY) / extras[at + HALF_AXES];
  out[to + 1] = (vector[1] - w * crossY + z * crossX - x * crossZ) / extras[at + HALF_AXES + 1];
  out[to + 2] = (vector[2] - w * crossZ + x * crossY - y * crossX) / extras[at + HALF_AXES + 2];
}

/** Sees a quad's model as body.vert.glsl does. */
export function writeWish(
  wishes: Float64Array,
  at: number,
  view: View,
  index: number,
  mostPixels: number,
): void {
  const { quads, orthographic, back } = view;
  const { records, extras } = quads;
  for (let part = 0; part < 3; part++)
    wishes[part] = orthographic ? back[part] : -records[index * RECORD + CENTRE + part];
  wishes[2] += 1e-12;
  const distance = Math.sqrt(wishes[0] ** 2 + wishes[1] ** 2 + wishes[2] ** 2);
  intoBody(wishes, at, quads, index, wishes);
  const closeness = 1 / Math.sqrt(wishes[at] ** 2 + wishes[at + 1] ** 2 + wishes[at + 2] ** 2);
  for (let part = at; part < at + 3; part++) wishes[part] *= closeness;
  wishes[at + CLOSENESS] = orthographic ? 0 : Math.min(closeness, MAX_CLOSENESS);

  const axes = index * EXTRAS + HALF_AXES;
  const radius = Math.max(Math.abs(extras[axes]), Math.abs(extras[axes + 1]), Math.abs(extras[axes + 2]));
  const pixels = (2 * radius * pixelsPerUnit(view)) / distance;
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
