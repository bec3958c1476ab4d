import { mat3, mat4, vec2, vec3 } from 'gl-matrix';
import type { Mesh } from '../impostors/mesh.ts';
import type { MeshModel } from '../impostors/read-model.ts';
import type { Read } from './pose.ts';

/** A material as glTF and three.js have it. */
export interface SourceMaterial
  extends Pick<Mesh, 'texture' | 'wrap' | 'filter' | 'singleSided' | 'translucent'> {
  cutoff: number;
  /** Linear RGBA. */
  color: number[];
  /** The share of light that passes through, as it does through glass. */
  transmission?: number;
  /** From a vertex's coordinates to the texture's. */
  uvMatrix?: mat3;
}

/** Triangles with one material, in one place. */
export interface SourceMesh {
  /** For errors. */
  name: string;
  indices: ArrayLike<number>;
  vertexCount: number;
  position: Read;
  normal?: Read;
  uv?: Read;
  /** Linear, with or without alpha. */
  color?: Read;
  matrix: mat4;
  /** In place of `matrix`, which then only tells whether the mesh is mirrored. */
  skin?: (vertex: number) => mat4;
  material: SourceMaterial;
}

/** It already names its cause and fix. */
export class MeshError extends RangeError {}

const MAX_TRIANGLES = 10_000_000;
/** Even clear glass shows a little, by its reflections. */
const CLEAREST = 0.9;

export function checkTriangleCount(count: number): void {
  if (count <= MAX_TRIANGLES) return;
  throw new MeshError(
    `The model has more than ${MAX_TRIANGLES / 1e6} million triangles, counting each instance. Use one object, or simplify it.`,
  );
}

export function buildModel(sources: Iterable<SourceMesh>): MeshModel {
  const shown: SourceMesh[] = [];
  let triangles = 0;
  for (const source of sources) {
    checkTriangleCount((triangles += source.indices.length / 3));
    if (source.indices.length >= 3) shown.push(source);
  }
  return { meshes: shown.map(buildMesh) };
}

function buildMesh(source: SourceMesh): Mesh {
  const { name, position, normal, uv, color, matrix, skin } = source;
  const { color: factor, transmission = 0, uvMatrix = mat3.create(), cutoff, ...look } = source.material;
  const { indices, first, count } = readTriangles(source);

  function collect(what: string, size: number, read: (vertex: number) => ArrayLike<number>): Float32Array {
    const values = new Float32Array(count * size);
    for (let nth = 0; nth < count; nth++) {
      const element = read(first + nth);
      for (let part = 0; part < size; part++) values[nth * size + part] = element[part];
    }
    if (values.every(Number.isFinite)) return values;
    throw new MeshError(`Some ${what} of ${name} are not numbers. Repair that mesh, or leave it out.`);
  }

  const placeNormals = normalMatrixOf(matrix);
  const opacity = 1 - (CLEAREST * transmission * (factor[0] + factor[1] + factor[2])) / 3;
  const tint = toSrgb([factor[0], factor[1], factor[2], factor[3] * opacity].map(Number));
  if (!Float32Array.from(tint).every(Number.isFinite) || !(cutoff >= 0))
    throw new MeshError(
      `The material of ${name} has a colour or an alpha cutoff that is no number. Repair it.`,
    );
  return {
    ...look,
    ...(transmission > 0 && { translucent: true }),
    cutoff: Math.min(cutoff, 1),
    linearLight: true,
    color: tint,
    indices,
    positions: collect('positions', 3, (vertex) =>
      vec3.transformMat4([], position(vertex), skin?.(vertex) ?? matrix),
    ),
    normals:
      normal &&
      collect('normals', 3, (vertex) => {
        const turned = vec3.transformMat3(
          [],
          normal(vertex),
          skin ? normalMatrixOf(skin(vertex)) : placeNormals,
        );
        return vec3.normalize(turned, turned);
      }),
    uvs:
      look.texture &&
      collect('texture coordinates', 2, (vertex) => vec2.transformMat3([], uv?.(vertex) ?? [0, 0], uvMatrix)),
    colors: color && collect('colours', color(first).length === 3 ? 3 : 4, (vertex) => toSrgb(color(vertex))),
  };
}

/** Counts from the first vertex in use, since many meshes may share one buffer. The fronts stay outside in a mirror. */
function readTriangles({ name, indices: given, vertexCount, matrix }: SourceMesh): {
  indices: number[];
  first: number;
  count: number;
} {
  const indices = Array.from(given).slice(0, given.length - (given.length % 3));
  const first = indices.reduce((least, index) => Math.min(least, index));
  const last = indices.reduce((most, index) => Math.max(most, index));
  if (first < 0 || last >= vertexCount || !indices.every(Number.isInteger))
    throw new MeshError(
      `Some triangles of ${name} use vertices that it lacks. Repair that mesh, or leave it out.`,
    );
  const order = mat4.determinant(matrix) < 0 ? [0, 1, -1] : [0, 0, 0];
  return {
    indices: indices.map((_, at) => indices[at + order[at % 3]] - first),
    first,
    count: last - first + 1,
  };
}

/** A flattened mesh has no inverse. Normals of length 0 shade it flat. */
const normalMatrixOf = (matrix: mat4): mat3 => mat3.normalFromMat4([], matrix) ?? new Float32Array(9);

/** Alpha stays as it is. */
const toSrgb = (color: number[]): number[] =>
  color.map((value, channel) =>
    channel === 3 ? value : value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055,
  );
