import { type BatchedMesh, Color, type InstancedMesh, Matrix4, type Mesh, Vector4 } from 'three';
import type { Range } from './read-geometry.ts';

/** One copy of a mesh. */
interface Instance {
  /** In the mesh's own space. */
  matrix: number[];
  /** Linear RGBA. */
  color: number[];
  /** Of the morph targets. */
  weights?: number[];
  /** The part of a batch's geometry that it shows. */
  range?: Range;
}

export function instancesOf(mesh: Mesh): Iterable<Instance> {
  if ((mesh as BatchedMesh).isBatchedMesh) return batchOf(mesh as BatchedMesh);
  if ((mesh as InstancedMesh).isInstancedMesh) return copiesOf(mesh as InstancedMesh);
  return [{ matrix: new Matrix4().elements, color: [1, 1, 1, 1], weights: mesh.morphTargetInfluences }];
}

function* copiesOf(mesh: InstancedMesh): Generator<Instance> {
  const targets = Object.values(mesh.geometry.morphAttributes)[0] ?? [];
  for (let nth = 0; nth < Math.min(mesh.count, mesh.instanceMatrix.count); nth++) {
    const [matrix, color] = [new Matrix4(), new Color()];
    const pose = { morphTargetInfluences: targets.map((_, at) => mesh.morphTargetInfluences?.[at] ?? 0) };
    mesh.getMatrixAt(nth, matrix);
    if (mesh.instanceColor) mesh.getColorAt(nth, color);
    if (mesh.morphTexture) mesh.getMorphAt(nth, pose as Mesh);
    // Games hide an instance by giving it no size.
    if (matrix.getMaxScaleOnAxis() !== 0)
      yield { matrix: matrix.elements, color: [...color, 1], weights: pose.morphTargetInfluences };
  }
}

function* batchOf(mesh: BatchedMesh): Generator<Instance> {
  for (let id = 0, left = mesh.instanceCount; left > 0 && id < mesh.maxInstanceCount; id++) {
    if (!isInUse(mesh, id)) continue;
    left--;
    if (!mesh.getVisibleAt(id)) continue;
    yield {
      matrix: mesh.getMatrixAt(id, new Matrix4()).elements,
      color: [...mesh.getColorAt(id, new Vector4())],
      range: mesh.getGeometryRangeAt(mesh.getGeometryIdAt(id)) as Range,
    };
  }
}

/** A batch has no list of its ids. It throws for one that was deleted. */
function isInUse(mesh: BatchedMesh, id: number): boolean {
  try {
    mesh.validateInstanceId(id);
    return true;
  } catch {
    return false;
  }
}
