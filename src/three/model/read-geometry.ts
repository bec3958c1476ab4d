import { mat4 } from 'gl-matrix';
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Mesh, SkinnedMesh } from 'three';
import type { SourceMesh } from '../../models/build-model.ts';
import { morphed, type Read, skinned } from '../../models/pose.ts';

/** Of indices, or of vertices where there are none. */
export interface Range {
  start: number;
  count: number;
}

function readerOf(attribute: BufferAttribute | InterleavedBufferAttribute): Read {
  const getters = (['getX', 'getY', 'getZ', 'getW'] as const).slice(0, attribute.itemSize);
  return (vertex) => getters.map((get) => attribute[get](vertex));
}

/** `weights` are those of the morph targets. */
export function readAttribute(
  geometry: BufferGeometry,
  name: string,
  weights: number[] = [],
): Read | undefined {
  if (!geometry.hasAttribute(name)) return undefined;
  const targets = geometry.morphAttributes[name as 'position'] ?? [];
  return morphed(
    readerOf(geometry.getAttribute(name)),
    targets.map((target, nth) => ({ read: readerOf(target), weight: weights[nth] })),
    geometry.morphTargetsRelative,
  );
}

/** The whole triangles in what all the ranges share. */
export function readIndices({ index, attributes }: BufferGeometry, ranges: Range[]): number[] {
  const first = Math.max(0, ...ranges.map(({ start }) => start));
  const end = Math.min(
    (index ?? attributes.position).count,
    ...ranges.map(({ start, count }) => start + count),
  );
  const length = Math.floor((end - first) / 3) * 3;
  return Array.from({ length }, (_, nth) => index?.getX(first + nth) ?? first + nth);
}

export function readSkin(mesh: Mesh): SourceMesh['skin'] {
  const { skeleton, bindMatrix, bindMatrixInverse, matrixWorld, geometry } = mesh as SkinnedMesh;
  const [joints, weights] = ['skinIndex', 'skinWeight'].map((name) => readAttribute(geometry, name));
  if (!skeleton || !joints || !weights) return undefined;
  const bones = skeleton.bones.map((bone, nth) => {
    // Bones need not be inside the object.
    bone.updateWorldMatrix(true, false);
    return [
      matrixWorld,
      bindMatrixInverse,
      bone.matrixWorld,
      skeleton.boneInverses[nth],
      bindMatrix,
    ].reduce<mat4>((product, { elements }) => mat4.multiply(product, product, elements), mat4.identity([]));
  });
  return skinned(bones, [{ joints, weights }]);
}
