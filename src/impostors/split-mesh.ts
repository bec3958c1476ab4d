import { hashWords } from '../../components/resources/keyed-ids.ts';
import { NORMAL, type Part, SEED, UV, VERTEX, VERTEX_COLOR } from '../../components/resources/model.ts';
import type { Mesh } from './mesh.ts';

/** WebGL2 reads the index after this one as the end of a strip. */
const MAX_VERTICES = 65535;
const NO_WORDS = /* @__PURE__ */ new Int32Array(0);
const WHITE = [1, 1, 1, 1];

export const hasAlpha = ({ cutoff, translucent }: Mesh): boolean => cutoff !== 0 || !!translucent;

const toLinear = (value: number): number =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

/** Cuts a mesh into runs that 16-bit indices can address. Vertices that no triangle uses are left out. */
export function splitMesh(mesh: Mesh): Pick<Part, 'vertices' | 'indices'>[] {
  const count = mesh.positions.length / 3;
  const corners = mesh.indices?.length ?? count;
  const runs = [];
  for (let corner = 0; corner < corners;) {
    const places = new Int32Array(count).fill(-1);
    const sources: number[] = [];
    const indices: number[] = [];
    for (; corner < corners && (corner % 3 > 0 || sources.length <= MAX_VERTICES - 3); corner++) {
      const source = mesh.indices?.[corner] ?? corner;
      if (places[source] < 0) places[source] = sources.push(source) - 1;
      indices.push(places[source]);
    }
    const vertices = interleave(mesh, sources);
    seedLeaves(vertices, indices);
    runs.push({ vertices, indices: Uint16Array.from(indices) });
  }
  return runs;
}

/** Gives each connected piece, such as a leaf, a dither seed of its own. With one seed, layers would not add up. */
function seedLeaves(vertices: Float32Array, indices: number[]): void {
  const parents = Int32Array.from({ length: vertices.length / VERTEX }, (_, vertex) => vertex);
  function rootOf(vertex: number): number {
    let root = vertex;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  }
  indices.forEach((vertex, corner) => (parents[rootOf(vertex)] = rootOf(indices[corner - (corner % 3)])));
  for (let vertex = 0; vertex < parents.length; vertex++)
    vertices[vertex * VERTEX + SEED] = hashWords(Math.imul(rootOf(vertex), 0x2545f491), NO_WORDS) >>> 24;
}

function interleave(mesh: Mesh, sources: number[]): Float32Array {
  const { positions, normals, uvs, colors, color = WHITE, linearLight } = mesh;
  const vertices = new Float32Array(sources.length * VERTEX);
  const channels = colors ? (colors.length * 3) / positions.length : 0;
  sources.forEach((source, nth) => {
    const at = nth * VERTEX;
    for (let axis = 0; axis < 3; axis++) {
      vertices[at + axis] = positions[source * 3 + axis];
      if (normals) vertices[at + NORMAL + axis] = normals[source * 3 + axis];
      if (uvs && axis < 2) vertices[at + UV + axis] = uvs[source * 2 + axis];
    }
    for (let channel = 0; channel < 4; channel++) {
      const own = colors && channel < channels ? colors[source * channels + channel] : 1;
      const shared = color[channel] ?? 1;
      vertices[at + VERTEX_COLOR + channel] =
        linearLight && channel < 3 ? toLinear(own) * toLinear(shared) : own * shared;
    }
    if (!hasAlpha(mesh)) vertices[at + VERTEX_COLOR + 3] = 1;
  });
  return vertices;
}
