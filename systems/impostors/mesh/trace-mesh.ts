import { vec3 } from 'gl-matrix';
import { CUTOFF_SLACK } from '../../../components/blend-mode.ts';
import { type LoadedModel, type Part, VERTEX } from '../../../components/resources/model.ts';
import type { Probe } from '../../pick/volumes.ts';
import type { Line } from '../model/model-space.ts';
import { FAINTEST_PANE, partAlphaAt } from './part-alpha.ts';

/** How far along the line a model first shows, or Infinity. A model that draws itself is its box. */
export function traceModel(model: LoadedModel, line: Line, reaches: Probe['reaches']): number {
  if (model.draw) return crossBox(model.outline.subarray(-3), line).find(reaches) ?? Infinity;
  return model.parts.reduce((nearest, part) => tracePart(part, line, reaches, nearest), Infinity);
}

/** Where the line enters and leaves, if it does. */
function crossBox(corner: Float32Array, { origin, direction }: Line): number[] {
  const spans = [0, 1, 2].map((axis) =>
    [-1, 1].map((side) => (side * corner[axis] - origin[axis]) / direction[axis]),
  );
  const entry = Math.max(...spans.map((span) => Math.min(...span)));
  const exit = Math.min(...spans.map((span) => Math.max(...span)));
  return entry <= exit ? [entry, exit] : [];
}

function tracePart(
  part: Part,
  { origin, direction }: Line,
  reaches: Probe['reaches'],
  limit: number,
): number {
  const { vertices, indices } = part;
  // Seen along the line, the triangles are flat, and the line is the origin.
  const right = vec3.cross(
    [],
    direction,
    Math.abs(direction[0]) < Math.abs(direction[1]) ? [1, 0, 0] : [0, 1, 0],
  );
  const ahead = vec3.scale([], direction, 1 / vec3.squaredLength(direction));
  const [xOf, yOf, distanceOf] = [right, vec3.cross([], direction, right), ahead].map((axis) => {
    const [x, y, z, start] = [axis[0], axis[1], axis[2], vec3.dot(origin, axis)];
    return (at: number): number => vertices[at] * x + vertices[at + 1] * y + vertices[at + 2] * z - start;
  });
  let nearest = limit;
  for (let first = 0; first < indices.length; first += 3) {
    // biome-ignore format: a triangle
    const a = indices[first] * VERTEX, b = indices[first + 1] * VERTEX, c = indices[first + 2] * VERTEX;
    // biome-ignore format: a triangle
    const aX = xOf(a), bX = xOf(b), cX = xOf(c);
    if (aX * bX > 0 && aX * cX > 0) continue;
    // biome-ignore format: a triangle
    const aY = yOf(a), bY = yOf(b), cY = yOf(c);
    // biome-ignore format: a triangle
    const nearA = bX * cY - cX * bY, nearB = cX * aY - aX * cY, nearC = aX * bY - bX * aY;
    const whole = nearA + nearB + nearC;
    // The picture is seen from ahead, so a front runs clockwise.
    if (whole > 0 && part.singleSided) continue;
    if (!(nearA / whole >= 0 && nearB / whole >= 0 && nearC / whole >= 0)) continue;
    const distance = (distanceOf(a) * nearA + distanceOf(b) * nearB + distanceOf(c) * nearC) / whole;
    if (distance >= nearest || !reaches(distance)) continue;
    if (isCovered(part, [a, b, c], [nearA / whole, nearB / whole, nearC / whole])) nearest = distance;
  }
  return nearest;
}

function isCovered(part: Part, corners: number[], weights: number[]): boolean {
  const least = Math.max(part.cutoff * CUTOFF_SLACK, part.translucent ? FAINTEST_PANE : 0);
  return partAlphaAt(part, corners, weights) >= least;
}
