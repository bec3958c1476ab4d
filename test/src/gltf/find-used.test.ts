import type { GLTF } from '@gltf-transform/core';
import { loadGltf } from 'bitecs-billboards/gltf';
import { expect, test } from 'vitest';
import { createTriangle } from './gltf-document.ts';

/** The triangle, after a change to its JSON. */
async function loadWith(change: (json: Required<GLTF.IGLTF>) => unknown) {
  const { json, files } = await createTriangle().separateFiles();
  change(json as Required<GLTF.IGLTF>);
  return loadGltf(new File([JSON.stringify(json)], 'oak.gltf'), { files });
}

const expected = await loadWith(() => {});
const requiring = (...names: string[]) => ({ extensionsUsed: names, extensionsRequired: names });
const KTX2 = {
  ...requiring('KHR_texture_basisu'),
  textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
  images: [{ uri: 'bark.ktx2' }],
};

test('required extensions that change nothing that we read are passed over', async () => {
  const model = await loadWith((json) => {
    Object.assign(
      json,
      requiring('KHR_materials_unlit', 'KHR_lights_punctual', 'KHR_materials_variants', 'ACME_sound'),
    );
    json.materials[0].extensions = { KHR_materials_unlit: {} };
    json.nodes[0].extensions = { KHR_lights_punctual: { light: 0 }, ACME_sound: {} };
    json.meshes[0].primitives[0].extensions = { KHR_materials_variants: { mappings: [] } };
  });
  expect(model).toEqual(expected);
});

test.for([{ textures: [{ source: 0 }], images: [{ uri: 'missing.png' }] }, KTX2])(
  'a normal map and the texture of an unused material are never opened',
  async (textures) => {
    const model = await loadWith((json) => {
      Object.assign(json, textures).materials[0].normalTexture = { index: 0 };
      json.materials.push({ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } });
    });
    expect(model).toEqual(expected);
  },
);

test('the files of animations, other scenes and hidden objects are never opened', async () => {
  const model = await loadWith((json) => {
    json.buffers.push({ uri: 'missing.bin', byteLength: 36 });
    json.bufferViews.push({ ...json.bufferViews[0], buffer: 1 });
    json.accessors.push({ ...json.accessors[0], bufferView: 1 });
    json.animations = [{ channels: [], samplers: [{ input: 1, output: 1 }] }];
    json.meshes.push({ primitives: [{ attributes: { POSITION: 1 } }] });
    json.nodes.push(
      { mesh: 1 },
      { children: [3], extensions: { KHR_node_visibility: { visible: false } } },
      { mesh: 1 },
    );
    json.scenes = [{ nodes: [0, 2] }, { nodes: [1] }];
  });
  expect(model).toEqual(expected);
});

const REFUSALS: [RegExp, Parameters<typeof loadWith>[0]][] = [
  [
    /textures are KTX2.*modelFromThree/,
    (json) =>
      (Object.assign(json, KTX2).materials[0].pbrMetallicRoughness = { baseColorTexture: { index: 0 } }),
  ],
  [
    /meshes need ACME_packing/,
    (json) =>
      (Object.assign(json, requiring('ACME_packing')).bufferViews[0].extensions = { ACME_packing: {} }),
  ],
  [/one of its materials is missing/, (json) => json.materials.pop()],
  [/reads past the end/, (json) => json.accessors[0].count++],
  [/reads past the end/, (json) => (json.bufferViews[0].byteOffset = 4)],
  [/its own ancestor/, (json) => json.nodes.push({ children: [2] }, { children: [1] })],
  [
    /more than 10 million triangles/,
    (json) => (json.accessors[0] = { type: 'VEC3', componentType: 5126, count: 1e9 }),
  ],
];

test.for(REFUSALS)('a file is refused with %s', async ([message, change]) => {
  await expect(loadWith(change)).rejects.toThrow(new RegExp(`^oak.gltf: .*${message.source}`));
});
