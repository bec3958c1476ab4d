import {
  checkChoice,
  checkFlag,
  checkNumber,
  checkNumbers,
  checkOptionNames,
  show,
} from '../../components/ecs/checks.ts';
import type { Texels } from '../../components/resources/frames.ts';
import { hashWords } from '../../components/resources/keyed-ids.ts';
import {
  type LoadedModel,
  type ModelBounds,
  type ModelPass,
  measureBounds,
  NORMAL,
  type Part,
  SEED,
  UV,
  VERTEX,
  VERTEX_COLOR,
  type Wrap,
} from '../../components/resources/model.ts';
import type { ImageSource } from '../images/read-pixels.ts';
import { readTexture } from './read-texture.ts';

/** Triangles with one material. They are two-sided. */
export interface Mesh {
  /** x, y, z */
  positions: ArrayLike<number>;
  /** Three per triangle. Without them, every three vertices are one. */
  indices?: ArrayLike<number>;
  /** x, y, z. Without them, the mesh is shaded flat. */
  normals?: ArrayLike<number>;
  /** Keeps the normals as they are on both sides, for foliage whose normals all point out of the crown. */
  bentNormals?: boolean;
  /** u, v, with (0, 0) at the texture's top left. */
  uvs?: ArrayLike<number>;
  /** sRGB from 0 to 1, three or four per vertex. */
  colors?: ArrayLike<number>;
  /** sRGB from 0 to 1, with or without alpha. It multiplies the vertex colours and the texture. */
  color?: ArrayLike<number>;
  texture?: ImageSource;
  /** One for both directions, or for u and v. Defaults to 'repeat'. */
  wrap?: Wrap | Wrap[];
  /** The least alpha that shows. Defaults to 0.5; 0 ignores alpha. */
  cutoff?: number;
}

export interface MeshModel {
  meshes: Mesh[];
}

/** A model that the host draws itself, with the same regl. */
export interface DrawnModel {
  bounds: { min: ArrayLike<number>; max: ArrayLike<number> };
  draw(pass: ModelPass): void;
}

export type Model = MeshModel | DrawnModel;

// biome-ignore format: a list of words
const MESH_NAMES: (keyof Mesh)[] = ['positions', 'indices', 'normals', 'bentNormals', 'uvs', 'colors', 'color', 'texture', 'wrap', 'cutoff'];
/** WebGL2 reads the index after this one as the end of a strip. */
const MAX_VERTICES = 65535;
const NO_WORDS = /* @__PURE__ */ new Int32Array(0);
const WHITE = [1, 1, 1, 1];

export const measureModel = (model: Model): ModelBounds => readModel(model).bounds;

/** Checks and copies a model. */
export function readModel(model: Model): LoadedModel {
  if (model && 'draw' in model && typeof model.draw === 'function') return readDrawnModel(model);
  const meshes = (model as MeshModel)?.meshes;
  if (!Array.isArray(meshes))
    throw new TypeError(`The model is ${show(model)}. Give { meshes } or { bounds, draw }.`);

  const textures = new Map<unknown, Texels[]>();
  const parts = meshes.flatMap((mesh, nth) => {
    checkMesh(`meshes[${nth}]`, mesh);
    const { texture, cutoff = 0.5, wrap = 'repeat', bentNormals = false } = mesh;
    // Opaque meshes ignore the texture's alpha, so theirs is another copy.
    const copies = textures.get(texture) ?? [];
    textures.set(texture, copies);
    const texels = (copies[+(cutoff > 0)] ??= readTexture(texture, cutoff > 0));
    const material = {
      texels,
      cutoff,
      bentNormals,
      wrap: typeof wrap === 'string' ? [wrap, wrap] : [...wrap],
    };
    return splitMesh(mesh).map((geometry) => ({ ...geometry, ...material }));
  });

  const outline = new Float32Array(parts.reduce((sum, part) => sum + (part.vertices.length / VERTEX) * 3, 0));
  visitCoordinates(parts, (vertices, at, nth) => (outline[nth] = vertices[at]));
  const bounds = moveIntoUnitBall(outline);
  visitCoordinates(parts, (vertices, at, nth) => (vertices[at] = outline[nth]));
  return { bounds, outline, parts };
}

function visitCoordinates(
  parts: Part[],
  visit: (vertices: Float32Array, at: number, nth: number) => void,
): void {
  let nth = 0;
  for (const { vertices } of parts) {
    for (let at = 0; at < vertices.length; at += VERTEX)
      for (let axis = 0; axis < 3; axis++) visit(vertices, at + axis, nth++);
  }
}

function moveIntoUnitBall(points: Float32Array): ModelBounds {
  const bounds = measureBounds(points);
  if (!(bounds.radius > 0)) throw new RangeError('The model has no size. Give it at least one triangle.');
  for (let at = 0; at < points.length; at++)
    points[at] = (points[at] - bounds.centre[at % 3]) / bounds.radius;
  return bounds;
}

function readDrawnModel(model: DrawnModel): LoadedModel {
  const { min, max } = model.bounds ?? {};
  checkNumbers('bounds.min', min ?? null, 3);
  checkNumbers('bounds.max', max ?? null, 3);
  const outline = Float32Array.from({ length: 24 }, (_, at) =>
    (Math.floor(at / 3) >> (at % 3)) & 1 ? max[at % 3] : min[at % 3],
  );
  return { bounds: moveIntoUnitBall(outline), outline, parts: [], draw: (pass) => model.draw(pass) };
}

function checkMesh(name: string, mesh: Mesh): void {
  checkOptionNames(name, mesh, MESH_NAMES);
  const { positions, indices, normals, uvs, colors, color, texture, wrap, cutoff } = mesh ?? {};
  const count = Math.ceil((positions?.length ?? 3) / 3);
  checkNumbers(`${name}.positions`, positions ?? null, count * 3);
  checkNumbers(`${name}.normals`, normals, count * 3);
  checkNumbers(`${name}.uvs`, uvs, count * 2);
  checkNumbers(`${name}.colors`, colors, count * (colors?.length === count * 3 ? 3 : 4));
  checkNumbers(`${name}.color`, color, color?.length === 3 ? 3 : 4);
  checkFlag(`${name}.bentNormals`, mesh.bentNormals);
  checkNumber(`${name}.cutoff`, cutoff, 0, 1);
  for (const side of Array.isArray(wrap) ? [wrap[0] ?? null, wrap[1] ?? null] : [wrap])
    checkChoice(`${name}.wrap`, side, ['repeat', 'clamp', 'mirror']);
  if (texture && !uvs) throw new TypeError(`${name} has a texture but no uvs. Give two per vertex.`);
  const corners = indices?.length ?? count;
  if (corners % 3 !== 0)
    throw new RangeError(
      `${name} has ${corners} ${indices ? 'indices' : 'vertices'}. Give three per triangle.`,
    );
  for (let nth = 0; indices && nth < corners; nth++) {
    if (Number.isInteger(indices[nth]) && indices[nth] >= 0 && indices[nth] < count) continue;
    throw new RangeError(
      `${name}.indices[${nth}] is ${show(indices[nth])}. Give one from 0 to ${count - 1}.`,
    );
  }
}

/** Cuts a mesh into runs that 16-bit indices can address. Vertices that no triangle uses are left out. */
function splitMesh(mesh: Mesh): Pick<Part, 'vertices' | 'indices'>[] {
  const count = mesh.positions.length / 3;
  const corners = mesh.indices?.length ?? count;
  const runs = [];
  for (let corner = 0; corner < corners; ) {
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
  const { positions, normals, uvs, colors, color = WHITE, cutoff } = mesh;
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
      vertices[at + VERTEX_COLOR + channel] = own * (color[channel] ?? 1);
    }
    if (cutoff === 0) vertices[at + VERTEX_COLOR + 3] = 1;
  });
  return vertices;
}
