import { mat4 } from 'gl-matrix';
import { BackSide, type LOD, type Mesh, type Object3D } from 'three';
import { show } from '../../components/ecs/checks.ts';
import type { MeshModel } from '../impostors/read-model.ts';
import { buildModel, type SourceMesh } from '../models/build-model.ts';
import { readAttribute, readIndices, readSkin } from './model/read-geometry.ts';
import { instancesOf } from './model/read-instances.ts';
import { createMapReader, type MapReader } from './model/read-maps.ts';
import { isSurface, readMaterial } from './model/read-material.ts';

/**
 * Copies the meshes that show in an object, posed as they are now and placed as they are in the world.
 * Reading textures needs a browser or a worker.
 */
export function modelFromThree(object: Object3D): MeshModel {
  if (!object?.isObject3D)
    throw new TypeError(
      `The object is ${show(object)}. Give a three.js Object3D, such as a loaded glTF's scene.`,
    );
  object.updateWorldMatrix(true, false);
  // Only this one also updates a skinned mesh's bind matrix.
  object.updateMatrixWorld(true);
  const maps = createMapReader();
  try {
    const model = buildModel(meshesIn(object).flatMap((mesh) => readMesh(mesh, maps)));
    if (model.meshes.length > 0) return model;
    throw new RangeError('The object shows no triangles. Give one with a visible Mesh.');
  } finally {
    maps.dispose();
  }
}

/** The object itself may be hidden, as a game's templates often are. Of an LOD, the finest level counts. */
function* meshesIn(object: Object3D): Generator<Mesh> {
  if ((object as Mesh).isMesh) yield object as Mesh;
  const levels = (object as LOD).isLOD ? (object as LOD).levels.map((level) => level.object) : [];
  for (const child of object.children)
    if (levels.includes(child) ? child === levels[0] : child.visible) yield* meshesIn(child);
}

function* readMesh(mesh: Mesh, maps: MapReader): Generator<SourceMesh> {
  const { geometry, material: materials, matrixWorld } = mesh;
  const name = mesh.name ? `"${mesh.name}"` : 'a mesh';
  const groups = Array.isArray(materials)
    ? geometry.groups.map((group) => ({ ...group, given: materials[group.materialIndex ?? 0] }))
    : [{ start: 0, count: Infinity, given: materials }];

  for (const { given, ...group } of groups) {
    if (!geometry.hasAttribute('position') || !isSurface(given)) continue;
    const { material, uvName } = readMaterial(given, geometry, name, maps);
    const isInsideOut = given.side === BackSide;
    const skin = readSkin(mesh);
    for (const { matrix, color, weights, range } of instancesOf(mesh)) {
      const normal = given.flatShading ? undefined : readAttribute(geometry, 'normal', weights);
      const indices = readIndices(geometry, range ? [range] : [group, geometry.drawRange]);
      yield {
        name,
        indices: isInsideOut ? indices.reverse() : indices,
        vertexCount: geometry.getAttribute('position').count,
        position: readAttribute(geometry, 'position', weights) as SourceMesh['position'],
        normal: normal && isInsideOut ? (vertex) => normal(vertex).map((part) => -part) : normal,
        uv: readAttribute(geometry, uvName),
        color: given.vertexColors ? readAttribute(geometry, 'color', weights) : undefined,
        matrix: mat4.multiply([], matrixWorld.elements, matrix),
        skin,
        material: { ...material, color: material.color.map((value, channel) => value * color[channel]) },
      };
    }
  }
}
