import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { EXTMeshGPUInstancing, KHRMaterialsSpecular } from '@gltf-transform/extensions';
import { loadGltf } from 'bitecs-billboards/gltf';
import { expect, onTestFinished, test } from 'vitest';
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
    [0, 1, 2, 1, 2, 3],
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

test('external files are found among the given ones, or beside the URL', async () => {
  const { separateFiles, glb } = createTriangle();
  const { json, files } = await separateFiles();
  const expected = await loadGltf(await glb());
  json.buffers![0].uri = 'data/old%20oak.bin';
  const gltf = new Blob([`\uFEFF${JSON.stringify(json)}`]);
  expect(await loadGltf(gltf, { files })).toEqual(expected);
  await expect(loadGltf(gltf)).rejects.toThrow(/refers to "data\/old%20oak.bin"/);

  const served: Record<string, Blob> = { '/trees/oak.gltf': gltf, '/trees/data/old%20oak.bin': files[0] };
  const server = createServer((request, response) => {
    const file = served[request.url!];
    if (file) void file.arrayBuffer().then((bytes) => response.end(new Uint8Array(bytes)));
    else response.writeHead(404).end();
  });
  onTestFinished(() => void server.close());
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const folder = `http://127.0.0.1:${(server.address() as AddressInfo).port}/trees`;
  expect(await loadGltf(`${folder}/oak.gltf`)).toEqual(expected);
  await expect(loadGltf(`${folder}/elm.gltf`)).rejects.toThrow(/elm.gltf: The server answered 404/);
});

test("what it can't read is refused with the reason", async () => {
  const { separateFiles, glb, node } = createTriangle();
  const { json, files } = await separateFiles();
  const packed = new Blob([JSON.stringify({ ...json, extensionsRequired: ['KHR_draco_mesh_compression'] })]);
  await expect(loadGltf(packed, { files })).rejects.toThrow(/needs KHR_draco_mesh_compression/);
  await expect(loadGltf(new Blob(['<!doctype html>']))).rejects.toThrow(/damaged or is not glTF/);
  await expect(loadGltf((await glb()).slice(0, -12))).rejects.toThrow(/damaged/);
  await expect(loadGltf(undefined as never)).rejects.toThrow(/is undefined/);
  node.setMesh(null);
  await expect(loadGltf(await glb())).rejects.toThrow(/no triangles/);
});

test('Node is told that it has no decoder for textures, and the file is not blamed', async () => {
  const { document, material, glb } = createTriangle();
  material.setBaseColorTexture(document.createTexture().setMimeType('image/png').setImage(new Uint8Array(8)));
  await expect(loadGltf(await glb())).rejects.toThrow(/^The glTF has textures.*browser or a worker/);
});
