import { vec2, vec3 } from 'gl-matrix';
import { type Bake, rowStart, tileSize } from '../../../components/resources/bake.ts';
import { clampTexel, filtered } from '../../pick/filter.ts';
import { FAINTEST_PANE } from '../mesh/part-alpha.ts';
import { captureAxes } from '../model/capture-view.ts';
import type { Line } from '../model/model-space.ts';
import { tileFromModel } from './bake-atlas.ts';
import { thicknessOf } from './thickness.ts';
import { viewDirection, viewsAround } from './view-grid.ts';

/** The shaders get these numbers, and take the same steps: baked.vert.glsl and baked.frag.glsl. */
export const MARCH = {
  LOWEST_LOOK: -0.342,
  LEAST_SLANT: 0.2,
  MOST_STEPS: 6,
  /** The share of the ball's depth that the steps cover. The outer ones reach the rest. */
  MARCH_SPAN: 0.8,
  /** A body counts in full within half a stride of a step, and this much less for each stride more. */
  STEP_FADE: 4,
  FULL_COVERAGE: 0.98,
  MISS_PENALTY: 12000,
};

interface BakeHit {
  distance: number;
  alpha: number;
}

/** What the impostor shows on a line from an eye that is `1 / closeness` away toward `look`. */
export function traceBakeAsDrawn(
  bake: Bake,
  line: Line,
  look: number[],
  closeness: number,
  slide: number,
): BakeHit {
  const { right, up } = captureAxes(look);
  const onQuad = vec3.scaleAndAdd([], line.origin, line.direction, distanceToPlane(line, look, slide));
  const [x, y] = [right, up].map((axis) => vec3.dot(onQuad, axis) / (1 - closeness * slide));
  const { LOWEST_LOOK } = MARCH;
  const level = Math.sqrt(1 - LOWEST_LOOK ** 2);
  const shown =
    bake.sphere || look[1] > LOWEST_LOOK ? look : [-right[2] * level, LOWEST_LOOK, right[0] * level];
  const point = vec3.scaleAndAdd([], vec3.scale([], right, x), vec3.cross([], shown, right), y);
  const { alpha, height } = blendViews(bake, shown, point, vec3.scaleAndAdd([], shown, point, -closeness));
  return { alpha, distance: distanceToPlane(line, look, height) };
}

/** What the views that look along a line show on it. */
export function traceBake(bake: Bake, line: Line): BakeHit {
  const look = vec3.normalize([], vec3.negate([], line.direction));
  const point = vec3.scaleAndAdd([], line.origin, line.direction, distanceToPlane(line, look, 0));
  const { alpha, height } = blendViews(bake, look, point, look);
  return { alpha, distance: distanceToPlane(line, look, height) };
}

/** To the plane that faces `look`, `height` from the centre. */
export const distanceToPlane = ({ origin, direction }: Line, look: vec3, height: number): number =>
  (height - vec3.dot(origin, look)) / vec3.dot(direction, look);

/** The height is the surface's, toward `look`. One view gives it, since a mean of two surfaces lies on neither. */
function blendViews(bake: Bake, look: vec3, point: vec3, toEye: vec3): { alpha: number; height: number } {
  let [covered, total, most, height] = [0, 0, 0, 0];
  for (const { view, weight } of viewsAround(bake, look)) {
    const { coverage, trust, surface } = march(bake, view, point, toEye);
    const part = coverage * weight * trust;
    covered += part;
    total += weight * trust;
    if (part > most) [most, height] = [part, vec3.dot(surface, look)];
  }
  const alpha = covered / total;
  // A pane that shows is hit, whatever the cutoff.
  return { alpha: bake.translucent && alpha >= FAINTEST_PANE ? 1 : alpha, height };
}

function march(
  bake: Bake,
  view: number,
  point: vec3,
  toEye: vec3,
): { coverage: number; trust: number; surface: vec3 } {
  const { LEAST_SLANT, MOST_STEPS, MARCH_SPAN, STEP_FADE, FULL_COVERAGE, MISS_PENALTY } = MARCH;
  const look = viewDirection(bake, view);
  const matrix = tileFromModel(bake, view);
  const pixels = tileSize(bake);
  const slant = Math.max(vec3.dot(toEye, look), LEAST_SLANT);
  const pointAt = (depth: number): vec3 =>
    vec3.scaleAndAdd([], point, toEye, (1 - 2 * depth - vec3.dot(point, look)) / slant);
  const placeAt = (depth: number): number[] =>
    [0, 4].map((row) => vec3.dot(matrix.slice(row), pointAt(depth)) + matrix[row + 3]);
  // The tile's border is clear, so a ray that misses the tile finds no coverage.
  const read = (depth: number, byteOf: (texel: number) => number): number => {
    const [x, y] = placeAt(depth);
    const texelAt = (column: number, row: number): number =>
      rowStart(bake, view, clampTexel(row, pixels)) / 4 + clampTexel(column, pixels);
    return filtered(x * pixels, y * pixels, (column, row) => byteOf(texelAt(column, row)) / 255);
  };
  const frontAt = (depth: number): number => read(depth, (texel) => bake.surface[texel * 4 + 3]);
  const thickness = thicknessOf(bake);

  const stride = MARCH_SPAN / MOST_STEPS;
  let [coverage, mostGained, met] = [0, 0, 0.5];
  for (let nth = 0.5; nth < MOST_STEPS && coverage < FULL_COVERAGE; nth++) {
    const along = 0.5 - 0.5 * MARCH_SPAN + nth * stride;
    const front = frontAt(along);
    const back = front + read(along, (texel) => thickness[texel]);
    const gap = Math.max(nth + 1 > MOST_STEPS ? 0 : front - along, nth < 1 ? 0 : along - back);
    const nearness = Math.min(1 - STEP_FADE * (gap / stride - 0.5), 1);
    const depth = along - front < 0.5 * stride ? front : Math.min(along, back);
    const gained = read(depth, (texel) => bake.color[texel * 4 + 3]) * nearness - coverage;
    if (gained > mostGained) [mostGained, met] = [gained, depth];
    coverage += Math.max(gained, 0);
  }
  const front = frontAt(met);
  const miss = coverage > 0 ? vec2.squaredDistance(placeAt(front), placeAt(met)) : 0;
  return { coverage, trust: 1 / (1 + MISS_PENALTY * miss), surface: pointAt(front) };
}
