import { Document, NodeIO } from '@gltf-transform/core';

/** A magenta pyramid that is 200 wide, far from its origin. */
function createPyramid() {
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const corners = Float32Array.of(-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 2, 0);
  const sides = Uint16Array.of(0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0);
  const primitive = gltf
    .createPrimitive()
    .setAttribute('POSITION', gltf.createAccessor('', buffer).setType('VEC3').setArray(corners))
    .setIndices(gltf.createAccessor('', buffer).setArray(sides))
    .setMaterial(gltf.createMaterial().setBaseColorFactor([1, 0, 1, 1]));
  const node = gltf.createNode().setMesh(gltf.createMesh().addPrimitive(primitive));
  gltf.createScene().addChild(node.setScale([100, 100, 100]).setTranslation([900, -500, 300]));
  return gltf;
}

export const pyramidGlb = () => new NodeIO().writeBinary(createPyramid());

/** Writes pyramid.gltf and pyramid.bin. */
export const writePyramid = (folder: string) => new NodeIO().write(`${folder}/pyramid.gltf`, createPyramid());
