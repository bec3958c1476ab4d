import { vec3 } from 'gl-matrix';
import type { Impostors } from '../../components/impostor.ts';
import { type Bake, cellSize } from '../../components/impostor-bake.ts';
import { type Part, UV, VERTEX, VERTEX_COLOR, type Wrap } from '../../components/model.ts';
import { CENTRE, RECORD, RIGHT, UP } from '../billboard/quads.ts';
import type { Coverage } from '../pick/coverage.ts';
import { CUTOFF_SLACK } from '../pick/surface.ts';
import { cellFromBody } from './bake-atlas.ts';
import { speciesOf } from './near-meshes.ts';
import { rowStart, viewDirection } from './view-grid.ts';
import { intoBody } from './wishes.ts';

/** A line of sight through a model's unit ball. */
interface Sight {
  point: Float64Array;
  toEye: Float64Array;
}

/** Picks go by the picture that shows, or for a dynamic one by its mesh. A model that draws itself is its box. */
export function createCoverage(impostors: Impostors): Coverage {
  return (quads, index, u, v, view) => {
    const species = speciesOf(impostors, quads.ids[index]);
    if (!species) return 0;
    const column = (first: number): Float32Array => quads.records.subarray(index * RECORD + first);
    const offset = vec3.scaleAndAdd([], vec3.scale([], column(RIGHT), u - 0.5), column(UP), v - 0.5);
    const toEye = view.orthographic ? view.back : vec3.negate([], vec3.add([], column(CENTRE), offset));
    const sight = { point: new Float64Array(3), toEye: new Float64Array(3) };
    intoBody(sight.point, 0, quads, index, offset);
    intoBody(sight.toEye, 0, quads, index, toEye);

    const { bake, body, dynamic } = species;
    if (bake && !dynamic) return coverageInBake(bake, sight);
    if (body?.draw) return +crossesBox(body.outline.subarray(-3), sight);
    return +!!body?.parts.some((part) => crossesPart(part, sight));
  };
}

/** As baked.frag.glsl does, in the nearest view alone. */
function coverageInBake(bake: Bake, { point, toEye }: Sight): number {
  const { grid, color, surface } = bake;
  const looks = Array.from({ length: grid * grid }, (_, view) => viewDirection(bake, view));
  const alignments = looks.map((look) => vec3.dot(look, toEye));
  const view = alignments.indexOf(Math.max(...alignments));
  const matrix = cellFromBody(bake, view);
  const pixels = cellSize(bake);
  const texelAt = (depth: number): number => {
    const onRay = vec3.scaleAndAdd(
      [],
      point,
      toEye,
      (1 - 2 * depth - vec3.dot(point, looks[view])) / alignments[view],
    );
    // The cell's border is clear, so a ray that misses the cell finds no coverage.
    const [x, y] = [0, 4].map((row) => {
      const place = vec3.dot(matrix.slice(row), onRay) + matrix[row + 3];
      return Math.min(Math.max(Math.floor(place * pixels), 0), pixels - 1);
    });
    return rowStart(bake, view, y) + x * 4 + 3;
  };
  const depthAt = (depth: number): number => surface[texelAt(depth)] / 255;
  return color[texelAt(depthAt(depthAt(0.5)))] / 255;
}

function crossesBox(corner: Float32Array, { point, toEye }: Sight): boolean {
  const spans = [0, 1, 2].map((axis) =>
    [-1, 1].map((side) => (side * corner[axis] - point[axis]) / toEye[axis]),
  );
  return (
    Math.max(...spans.map((span) => Math.min(...span))) <= Math.min(...spans.map((span) => Math.max(...span)))
  );
}

function crossesPart(part: Part, { point, toEye }: Sight): boolean {
  const { vertices, indices } = part;
  // Seen along the line, the triangles are flat, and the line is the origin.
  const right = vec3.cross([], toEye, Math.abs(toEye[0]) < Math.abs(toEye[1]) ? [1, 0, 0] : [0, 1, 0]);
  const [xs, ys] = [right, vec3.cross([], toEye, right)].map((axis) => {
    const origin = vec3.dot(point, axis);
    const along = new Float64Array(vertices.length / VERTEX);
    for (let vertex = 0, at = 0; vertex < along.length; vertex++, at += VERTEX)
      along[vertex] =
        vertices[at] * axis[0] + vertices[at + 1] * axis[1] + vertices[at + 2] * axis[2] - origin;
    return along;
  });
  const areaOf = (from: number, to: number): number => xs[from] * ys[to] - xs[to] * ys[from];
  for (let first = 0; first < indices.length; first += 3) {
    // biome-ignore format: a triangle
    const a = indices[first], b = indices[first + 1], c = indices[first + 2];
    const whole = areaOf(a, b) + areaOf(b, c) + areaOf(c, a);
    const nearA = areaOf(b, c) / whole;
    const nearB = areaOf(c, a) / whole;
    if (!(nearA >= 0 && nearB >= 0 && nearA + nearB <= 1)) continue;
    const mix = (field: number): number =>
      vertices[a * VERTEX + field] * nearA +
      vertices[b * VERTEX + field] * nearB +
      vertices[c * VERTEX + field] * (1 - nearA - nearB);
    if (alphaAt(part, mix(UV), mix(UV + 1)) * mix(VERTEX_COLOR + 3) >= part.cutoff * CUTOFF_SLACK)
      return true;
  }
  return false;
}

function wrapped(place: number, wrap: Wrap, side: number): number {
  const repeated = place - Math.floor(place);
  const inside =
    wrap === 'clamp' ? place : wrap === 'mirror' && Math.floor(place) & 1 ? 1 - repeated : repeated;
  return Math.min(Math.max(Math.floor(inside * side), 0), side - 1);
}

const alphaAt = ({ texels: { width, height, data }, wrap }: Part, u: number, v: number): number =>
  data[(wrapped(v, wrap[1], height) * width + wrapped(u, wrap[0], width)) * 4 + 3] / 255;
