import {
  checkChoice,
  checkFlag,
  checkNumber,
  checkNumbers,
  checkOptionNames,
  show,
} from '../../components/ecs/checks.ts';
import type { Texels } from '../../components/resources/frames.ts';
import {
  type LoadedModel,
  type ModelBounds,
  type ModelPass,
  measureBounds,
  type Part,
  VERTEX,
} from '../../components/resources/model.ts';
import { hasPanes } from '../../systems/impostors/mesh/part-alpha.ts';
import type { Mesh } from './mesh.ts';
import { readTexture } from './read-texture.ts';
import { hasAlpha, splitMesh } from './split-mesh.ts';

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
const MESH_NAMES: (keyof Mesh)[] = ['positions', 'indices', 'singleSided', 'normals', 'bentNormals', 'uvs', 'colors', 'color', 'linearLight', 'texture', 'filter', 'wrap', 'cutoff', 'translucent'];

export const measureModel = (model: Model): ModelBounds => readModel(model).bounds;

/** Checks and copies a model. */
export function readModel(model: Model): LoadedModel {
  if ('isObject3D' in Object(model))
    throw new TypeError('The model is a three.js object. Give modelFromThree(object).');
  if (model && 'draw' in model && typeof model.draw === 'function') return readDrawnModel(model);
  const meshes = (model as MeshModel)?.meshes;
  if (!Array.isArray(meshes))
    throw new TypeError(`The model is ${show(model)}. Give { meshes } or { bounds, draw }.`);

  const textures = new Map<unknown, Texels[]>();
  const parts = meshes.flatMap((mesh, nth) => {
    checkMesh(`meshes[${nth}]`, mesh);
    const { texture, wrap = 'repeat', singleSided = false, linearLight = false, translucent = false } = mesh;
    const nearest = mesh.filter === 'nearest';
    // What is made of a texture depends on how it is used.
    const copies = textures.get(texture) ?? [];
    textures.set(texture, copies);
    const texels = (copies[+hasAlpha(mesh) + 2 * +nearest] ??= readTexture(texture, hasAlpha(mesh), nearest));
    const material = {
      texels,
      nearest,
      cutoff: mesh.cutoff ?? (translucent ? 0 : 0.5),
      translucent,
      singleSided,
      // With one side, there is no other to turn them to.
      bentNormals: singleSided || !!mesh.bentNormals,
      linearLight,
      wrap: typeof wrap === 'string' ? [wrap, wrap] : [...wrap],
    };
    return splitMesh(mesh).map((geometry) => crispUnlessPanes({ ...geometry, ...material }));
  });

  const outline = new Float32Array(parts.reduce((sum, part) => sum + (part.vertices.length / VERTEX) * 3, 0));
  visitCoordinates(parts, (vertices, at, nth) => (outline[nth] = vertices[at]));
  const bounds = moveIntoUnitBall(outline);
  visitCoordinates(parts, (vertices, at, nth) => (vertices[at] = outline[nth]));
  return { bounds, outline, parts };
}

/** Exporters mark leaves as translucent too. Dithering would only fray their edges. */
const crispUnlessPanes = (part: Part): Part =>
  !part.translucent || hasPanes(part) ? part : { ...part, translucent: false, cutoff: part.cutoff || 0.5 };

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
  for (const flag of ['singleSided', 'bentNormals', 'linearLight', 'translucent'] as const)
    checkFlag(`${name}.${flag}`, mesh[flag]);
  checkChoice(`${name}.filter`, mesh.filter, ['linear', 'nearest']);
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
