import { type Accessor, type Document, type Node, Primitive } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat4 } from 'gl-matrix';
import type { SourceMesh } from '../models/build-model.ts';
import { morphed, type Read, skinned } from '../models/pose.ts';
import { type Images, readMaterial } from './read-material.ts';

const readerOf = (accessor?: Accessor | null): Read | undefined =>
  accessor ? (index) => accessor.getElement(index, []) : undefined;

/** One mesh per primitive and place. */
export function* readMeshes(document: Document, images: Images): Generator<SourceMesh> {
  const root = document.getRoot();
  const nodes: Node[] = [];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => nodes.push(node));
  const plain = document.createMaterial();
  for (const node of nodes) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const position = readPosed(node, primitive, 'POSITION');
      if (!position) continue;
      const { material, uvSet } = readMaterial(primitive.getMaterial() ?? plain, images);
      const vertexCount = Math.min(
        ...primitive.listAttributes().map((values) => values.getCount() || Infinity),
      );
      const name = node.getName() || node.getMesh()?.getName();
      const mesh = {
        name: name ? `"${name}"` : 'a mesh',
        indices: trianglesOf(primitive),
        vertexCount,
        position,
        normal: readPosed(node, primitive, 'NORMAL'),
        uv: readPosed(node, primitive, `TEXCOORD_${uvSet}`),
        color: readPosed(node, primitive, 'COLOR_0'),
        skin: skinOf(node, primitive),
        material,
      };
      for (const matrix of placesOf(node)) yield { ...mesh, matrix };
    }
  }
}

function readPosed(node: Node, primitive: Primitive, attribute: string): Read | undefined {
  const base = readerOf(primitive.getAttribute(attribute));
  const weights = node.getWeights().length > 0 ? node.getWeights() : node.getMesh()?.getWeights();
  const targets = primitive.listTargets().flatMap((target, nth) => {
    const read = readerOf(target.getAttribute(attribute));
    return read ? { read, weight: weights?.[nth] ?? 0 } : [];
  });
  return base && morphed(base, targets);
}

function trianglesOf(primitive: Primitive): ArrayLike<number> {
  const length = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const corners = primitive.getIndices()?.getArray() ?? Uint32Array.from({ length }, (_, nth) => nth);
  if (primitive.getMode() === Primitive.Mode.TRIANGLES) return corners;
  const isFan = primitive.getMode() === Primitive.Mode.TRIANGLE_FAN;
  // KHR_mesh_primitive_restart begins a new strip or fan after the greatest index.
  const restart = 256 ** corners.BYTES_PER_ELEMENT - 1;
  const triangles: number[] = [];
  for (let at = 0, start = 0; at < corners.length; at++) {
    if (corners[at] === restart) start = at + 1;
    if (at < start + 2) continue;
    // Every other triangle of a strip runs the other way round.
    const [a, b] = isFan ? [start, at - 1] : (at - start) % 2 ? [at - 1, at - 2] : [at - 2, at - 1];
    triangles.push(corners[a], corners[b], corners[at]);
  }
  return triangles;
}

function* placesOf(node: Node): Generator<mat4> {
  const place = node.getWorldMatrix();
  const instances = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  if (!instances) return yield place;
  const [rotation, translation, scale] = ['ROTATION', 'TRANSLATION', 'SCALE'].map((name) =>
    readerOf(instances.getAttribute(name)),
  );
  const count = instances.listAttributes()[0]?.getCount() ?? 0;
  for (let nth = 0; nth < count; nth++) {
    const own = mat4.fromRotationTranslationScale(
      [],
      rotation?.(nth) ?? [0, 0, 0, 1],
      translation?.(nth) ?? [0, 0, 0],
      scale?.(nth) ?? [1, 1, 1],
    );
    yield mat4.multiply(own, place, own);
  }
}

/** A skinned mesh follows its joints, and not its own node. */
function skinOf(node: Node, primitive: Primitive): SourceMesh['skin'] {
  const skin = node.getSkin();
  const influences = [];
  for (let set = 0; ; set++) {
    const [joints, weights] = ['JOINTS', 'WEIGHTS'].map((name) =>
      readerOf(primitive.getAttribute(`${name}_${set}`)),
    );
    if (!joints || !weights) break;
    influences.push({ joints, weights });
  }
  if (!skin || influences.length === 0) return undefined;
  const unbind = readerOf(skin.getInverseBindMatrices());
  const bones = skin
    .listJoints()
    .map((joint, nth) => mat4.multiply([], joint.getWorldMatrix(), unbind?.(nth) ?? mat4.create()));
  return skinned(bones, influences);
}
