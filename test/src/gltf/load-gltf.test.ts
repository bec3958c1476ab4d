import { EXTMeshGPUInstancing, KHRMaterialsSpecular } from '@gltf-transform/extensions';
import { loadGltf } from 'bitecs-billboards/gltf';
import { expect, test } from 'vitest';
import { expectNear } from '../../support/world.ts';
import { createTriangle } from './gltf-document.ts';

const HALF = Math.SQRT1_2;

test('nested node transforms move positions and turn normals', async () => {
  const { document, accessor, primitive, node, scene, glb } = createTriangle();
  primitive.setAttribute('NORMAL', accessor('VEC3', [HALF, HALF, 0, 0, 0, 1, 0, 0, 1]));
  scene.removeChild(node.setScale([3, 4, 1]));
  scene.addChild(
    document.createNode().setRotation([0, HALF, 0, HALF]).setTranslation([5, 0, 0]).addChild(node),
  );
  const [mesh] = (await loadGltf(await glb())).meshes;
  expectNear(mesh.positions, [5, 0, 0, 5, 0, -3, 5, 4, 0]);
  expectNear(mesh.normals!, [0, 0.6, -0.8, 1, 0, 0, 1, 0, 0]);
});

test('each material keeps its colour and cutoff, and linear colours become sRGB', async () => {
  const { document, accessor, material, primitive, mesh, glb } = createTriangle();
  material
    .setBaseColorFactor([0.214, 1, 0, 0.5])
    .setExtension('KHR_materials_specular', document.createExtension(KHRMaterialsSpecular).createSpecular());
  const leaves = document.createMaterial().setAlphaMode('MASK').setAlphaCutoff(0.3);
  const colors = accessor('VEC4', [55, 0, 255, 51, 0, 0, 0, 0, 0, 0, 0, 0], Uint8Array).setNormalized(true);
  mesh.addPrimitive(primitive.clone().setMaterial(leaves).setAttribute('COLOR_0', colors));
  const { meshes } = await loadGltf(await glb());
  expect(meshes.map(({ cutoff }) => cutoff)).toEqual([0, 0.3]);
  expectNear(meshes[0].color!, [0.5, 1, 0, 0.5], 0.001);
  expectNear(Array.from(meshes[1].colors!).slice(0, 4), [0.502, 0, 1, 0.2], 0.001);
});

test('strips and fans become triangles, and lines are left out', async () => {
  const { accessor, primitive, mesh, glb } = createTriangle();
  primitive.setAttribute('POSITION', accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0])).setMode(5);
  mesh.addPrimitive(primitive.clone().setMode(6)).addPrimitive(primitive.clone().setMode(1));
  expect((await loadGltf(await glb())).meshes.map(({ indices }) => indices)).toEqual([
    [0, 1, 2, 2, 1, 3],
    [0, 1, 2, 0, 2, 3],
  ]);
});

test('instances, morph weights and skins stand as they do at rest', async () => {
  const { document, accessor, primitive, mesh, node, scene, glb } = createTriangle();
  const lastCorners = async () =>
    (await loadGltf(await glb())).meshes.flatMap(({ positions }) => Array.from(positions).slice(6));
  primitive.addTarget(
    document.createPrimitiveTarget().setAttribute('POSITION', accessor('VEC3', [0, 0, 0, 0, 0, 0, 0, 2, 0])),
  );
  mesh.setWeights([0.5]);
  const instances = document
    .createExtension(EXTMeshGPUInstancing)
    .createInstancedMesh()
    .setAttribute('TRANSLATION', accessor('VEC3', [1, 0, 0, 7, 0, 0]));
  node.setExtension('EXT_mesh_gpu_instancing', instances).setScale([2, 2, 2]);
  expectNear(await lastCorners(), [2, 4, 0, 14, 4, 0]);

  const joints = [0, 8].map((z) => document.createNode().setTranslation([0, 0, z]));
  for (const joint of joints) scene.addChild(joint);
  node
    .setExtension('EXT_mesh_gpu_instancing', null)
    .setSkin(document.createSkin().addJoint(joints[0]).addJoint(joints[1]));
  primitive.setAttribute('JOINTS_0', accessor('VEC4', [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0], Uint8Array));
  primitive.setAttribute('WEIGHTS_0', accessor('VEC4', [1, 0, 0, 0, 1, 0, 0, 0, 0.75, 0.25, 0, 0]));
  expectNear(await lastCorners(), [0, 2, 2]);
});

test('a strip starts anew after the greatest index', async () => {
  const { accessor, primitive, glb } = createTriangle();
  primitive.setMode(5).setIndices(accessor('SCALAR', [0, 1, 2, 255, 2, 1, 0], Uint8Array));
  expect((await loadGltf(await glb())).meshes[0].indices).toEqual([0, 1, 2, 2, 1, 0]);
});

test('a .gltf may have a byte-order mark, and may be of a later version 2', async () => {
  const { separateFiles, glb } = createTriangle();
  const { json, files } = await separateFiles();
  const text = `\uFEFF${JSON.stringify({ ...json, asset: { version: '2.1' } })}`;
  for (const encoding of ['utf8', 'utf16le'] as const)
    expect(await loadGltf(Buffer.from(text, encoding), { files })).toEqual(await loadGltf(await glb()));
});

test("what it can't read is refused with its name and the reason", async () => {
  const { glb, node } = createTriangle();
  const refusals: [BlobPart, string][] = [
    ['', 'It is empty'],
    ['<!doctype html>', 'It is a web page'],
    ['version https://git-lfs.github.com/spec/v1', 'It is a Git LFS pointer'],
    ['Kaydara FBX Binary  \0\x1a\0', 'It is not a glTF model'],
    ['{ "frames": [] }', 'It is not a glTF model'],
    ['{ "asset": { "vers', 'It is damaged: its JSON breaks off'],
    ['{ "asset": { "version": "1.0" } }', 'It is glTF 1'],
    [(await glb()).slice(0, -12), 'It is cut short'],
    [await (node.setMesh(null) && glb()), 'Its scene has no triangles'],
  ];
  for (const [bytes, reason] of refusals)
    await expect(loadGltf(new File([bytes], 'oak.glb'))).rejects.toThrow(`oak.glb: ${reason}`);
  await expect(loadGltf(undefined as never)).rejects.toThrow(/is undefined/);
});

test('Node is told that it has no decoder for textures, and the file is not blamed', async () => {
  const { document, material, glb } = createTriangle();
  material.setBaseColorTexture(document.createTexture().setMimeType('image/png').setImage(new Uint8Array(8)));
  await expect(loadGltf(await glb())).rejects.toThrow(/^The glTF: It has textures.*browser or a worker/);
});
