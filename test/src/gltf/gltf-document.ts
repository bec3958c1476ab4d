import { Document, WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';

export const writer = new WebIO().registerExtensions(ALL_EXTENSIONS);

/** A scene with one triangle, for a test to add to. */
export function createTriangle() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (
    type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4' | 'MAT4',
    values: number[],
    Numbers: Float32ArrayConstructor | Uint8ArrayConstructor | Uint16ArrayConstructor = Float32Array,
  ) => document.createAccessor().setBuffer(buffer).setType(type).setArray(new Numbers(values));
  const material = document.createMaterial();
  const primitive = document
    .createPrimitive()
    .setMaterial(material)
    .setAttribute('POSITION', accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]));
  const mesh = document.createMesh().addPrimitive(primitive);
  const node = document.createNode().setMesh(mesh);
  const scene = document.createScene().addChild(node);

  /** As a .gltf, and the files that go with it. */
  async function separateFiles() {
    const { json, resources } = await writer.writeJSON(document, { basename: 'old oak' });
    return { json, files: Object.entries(resources).map(([name, bytes]) => new File([bytes], name)) };
  }
  return {
    document,
    accessor,
    material,
    primitive,
    mesh,
    node,
    scene,
    separateFiles,
    glb: () => writer.writeBinary(document),
  };
}

/** A roof of two triangles with a colour at each corner, 2 wide, 1 high and 4 deep. */
export function createRoof() {
  const roof = createTriangle();
  const { accessor, primitive } = roof;
  primitive
    .setAttribute('POSITION', accessor('VEC3', [-1, 0, 0, 1, 0, 0, 0, 1, -4, 0, 1, 0]))
    .setAttribute('COLOR_0', accessor('VEC3', [1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1]))
    .setIndices(accessor('SCALAR', [0, 3, 2, 3, 1, 2], Uint16Array));
  return roof;
}
