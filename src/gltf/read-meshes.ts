import { type Accessor, type Document, type Node, Primitive } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat3, mat4, vec3 } from 'gl-matrix';
import type { Mesh } from '../impostors/read-model.ts';
import { createMaterialReader } from './read-material.ts';

/** With quantised numbers expanded. */
const elementOf = (accessor: Accessor | null | undefined, index: number, absent: number[] = []): number[] =>
  accessor?.getElement(index, []) ?? absent;

/** One mesh per primitive and place, in the scene's space. */
export async function readMeshes(document: Document): Promise<Mesh[]> {
  const root = document.getRoot();
  const nodes: Node[] = [];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => nodes.push(node));
  const readMaterial = createMaterialReader();
  const meshes: Mesh[] = [];
  for (const node of nodes) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const indices = trianglesOf(primitive);
      if (indices.length === 0) continue;
      const material = await readMaterial(primitive);
      for (const place of placesOf(node))
        meshes.push({ ...material, ...readShape(node, primitive, place), indices });
    }
  }
  return meshes;
}

/** Points and lines have none. */
function trianglesOf(primitive: Primitive): number[] {
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  if (count === 0) return [];
  const corners = Array.from<number>(
    primitive.getIndices()?.getArray() ?? Array.from({ length: count }).keys(),
  );
  const mode = primitive.getMode();
  if (mode === Primitive.Mode.TRIANGLES) return corners;
  if (mode !== Primitive.Mode.TRIANGLE_STRIP && mode !== Primitive.Mode.TRIANGLE_FAN) return [];
  const isFan = mode === Primitive.Mode.TRIANGLE_FAN;
  return corners.slice(2).flatMap((last, nth) => [corners[isFan ? 0 : nth], corners[nth + 1], last]);
}

function placesOf(node: Node): mat4[] {
  const place = node.getWorldMatrix();
  const instances = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  if (!instances) return [place];
  return Array.from({ length: instances.listAttributes()[0]?.getCount() ?? 0 }, (_, nth) => {
    const rotation = elementOf(instances.getAttribute('ROTATION'), nth, [0, 0, 0, 1]);
    const translation = elementOf(instances.getAttribute('TRANSLATION'), nth, [0, 0, 0]);
    const scale = elementOf(instances.getAttribute('SCALE'), nth, [1, 1, 1]);
    return mat4.multiply([], place, mat4.fromRotationTranslationScale([], rotation, translation, scale));
  });
}

/** Returns each vertex's matrix. A skinned mesh follows its joints, and not its own node. */
function skinOf(node: Node, primitive: Primitive): ((vertex: number) => mat4) | undefined {
  const skin = node.getSkin();
  if (!skin || !primitive.getAttribute('JOINTS_0')) return undefined;
  const joints = skin.listJoints().map((joint, nth) => {
    const unbind = elementOf(skin.getInverseBindMatrices(), nth, mat4.identity([]) as number[]);
    return mat4.multiply([], joint.getWorldMatrix(), unbind);
  });
  return (vertex) => {
    const sum: number[] = Array.from({ length: 16 }, () => 0);
    for (let set = 0; primitive.getAttribute(`JOINTS_${set}`); set++) {
      const weights = elementOf(primitive.getAttribute(`WEIGHTS_${set}`), vertex);
      elementOf(primitive.getAttribute(`JOINTS_${set}`), vertex).forEach((joint, nth) => {
        if (weights[nth] > 0) mat4.multiplyScalarAndAdd(sum, sum, joints[joint], weights[nth]);
      });
    }
    return sum;
  };
}

function readShape(node: Node, primitive: Primitive, place: mat4): Pick<Mesh, 'positions' | 'normals'> {
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const positions = new Float32Array(count * 3);
  const normals = primitive.getAttribute('NORMAL') ? new Float32Array(count * 3) : undefined;
  const skinned = skinOf(node, primitive);
  const targets = primitive.listTargets();
  const weights = node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  const morphed = (name: string, vertex: number): vec3 =>
    targets.reduce<vec3>(
      (sum, target, nth) =>
        vec3.scaleAndAdd(
          sum,
          sum,
          elementOf(target.getAttribute(name), vertex, [0, 0, 0]),
          weights[nth] ?? 0,
        ),
      elementOf(primitive.getAttribute(name), vertex),
    );
  // A flattened node has no inverse. Normals of length 0 shade it flat.
  const normalMatrixOf = (matrix: mat4): mat3 => mat3.normalFromMat4([], matrix) ?? new Float32Array(9);
  const placeNormals = normalMatrixOf(place);

  for (let vertex = 0; vertex < count; vertex++) {
    const matrix = skinned?.(vertex) ?? place;
    positions.set(vec3.transformMat4([], morphed('POSITION', vertex), matrix), vertex * 3);
    if (!normals) continue;
    const normal = vec3.transformMat3(
      [],
      morphed('NORMAL', vertex),
      skinned ? normalMatrixOf(matrix) : placeNormals,
    );
    normals.set(vec3.normalize(normal, normal), vertex * 3);
  }
  return { positions, normals };
}
