import { loadGltf } from 'bitecs-billboards/gltf';
import { addSpecies, removeSpecies } from 'bitecs-billboards/impostors';
import { expect, test } from 'vitest';
import { entry, trimmed } from '../src/sheets/descriptions.ts';
import { createScene } from '../support/world.ts';
import { createDamage, createTally } from './damage.ts';
import { fuzzSheet } from './fuzz-sheet.ts';
import { LENGTH, LONG_ENOUGH, SEED } from './length.ts';

const meta = { image: 'sheet.png', size: { w: 16, h: 16 }, scale: '1' };
const a = entry(0, 0, 4, 6, { ...trimmed(1, 2, 4, 6, 8, 8), pivot: { x: 0.5, y: 1 } });
const b = entry(6, 0, 3, 5, { rotated: true, anchor: { x: 0, y: 0 } });

const SHEETS = {
  hash: { frames: { a, b }, animations: { walk: ['a', 'b'] }, meta },
  array: {
    frames: [
      { filename: 'a', ...a },
      { filename: 'b', ...b },
    ],
    meta,
  },
  multipack: { textures: [{ ...meta, frames: [{ filename: 'a', ...a }] }] },
  Aseprite: {
    frames: { 0: entry(0, 0, 4, 4, { duration: 100 }), 1: entry(4, 0, 4, 4, { duration: 50 }) },
    meta: {
      ...meta,
      app: 'aseprite',
      frameTags: [{ name: 'walk', from: 0, to: 1, direction: 'pingpong', repeat: '2' }],
      slices: [
        { name: 'foot', keys: [{ frame: 0, bounds: { x: 0, y: 0, w: 4, h: 4 }, pivot: { x: 2, y: 4 } }] },
      ],
    },
  },
  'Split Tags': {
    frames: ['p #idle 0', 'p #idle 2', 'p #hit1'].map((filename) => ({
      filename,
      ...entry(0, 0, 4, 4, { duration: 50 }),
    })),
    meta: {
      ...meta,
      version: '1.3.7',
      frameTags: [
        { name: 'idle', from: 0, to: 2 },
        { name: 'hit1', from: 3, to: 3 },
      ],
    },
  },
};

const ATLASES = {
  old: '\nsheet.png\nsize: 16,16\nfilter: Linear,Linear\nwalk\n  rotate: true\n  xy: 1, 2\n  size: 4, 6\n  orig: 8, 8\n  offset: 1, 2\n  index: 1\nb\n  xy: 6, 0\n  size: 3, 5\n',
  new: 'sheet.png\nsize:16,16\npma:true\nscale:0.5\nwalk\nindex:0\nbounds:1,2,4,6\noffsets:1,2,8,8\nrotate:270\norigin:4,0\nb\nbounds:6,0,3,5\n',
};

test.for(Object.entries(ATLASES))(
  'a spoiled atlas in the %s syntax is read, or refused clearly with no frame added',
  LONG_ENOUGH,
  ([, text]) => fuzzSheet('atlas', text),
);

test.for(Object.entries(SHEETS))(
  'a spoiled %s sheet is read, or refused clearly with no frame added',
  LONG_ENOUGH,
  ([, sheet]) => fuzzSheet('json', JSON.stringify(sheet)),
);

const floats = Float32Array.of(
  0,
  0,
  0,
  1,
  0,
  0,
  0,
  1,
  0,
  0,
  0,
  1,
  0,
  0,
  1,
  0,
  0,
  1,
  1,
  0,
  0,
  0,
  1,
  0,
  0,
  0,
  1,
  0,
  0,
  0,
);
const binary = Buffer.concat([new Uint8Array(floats.buffer), Uint8Array.of(0, 1, 2, 0), new Uint8Array(12)]);

// biome-ignore format: a glTF with a morphed, a skinned and an instanced triangle
const GLTF = {
  asset: { version: '2.0' }, extensionsUsed: ['EXT_mesh_gpu_instancing'], scene: 0, scenes: [{ nodes: [0, 3] }],
  nodes: [
    { children: [1, 2], translation: [0, 1, 0], rotation: [0, 0, 0, 1], scale: [1, 2, 1] },
    { mesh: 0, weights: [0.5] },
    { mesh: 0, skin: 0 },
    { mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } },
  ],
  skins: [{ joints: [0] }],
  meshes: [{ primitives: [{
    attributes: { POSITION: 0, NORMAL: 1, COLOR_0: 1, WEIGHTS_0: 2, JOINTS_0: 4 }, indices: 3, mode: 4, material: 0, targets: [{ POSITION: 1 }],
  }] }],
  materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0.5, 0.5, 1] }, alphaMode: 'MASK', alphaCutoff: 0.4 }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' },
    { bufferView: 0, byteOffset: 36, componentType: 5126, count: 3, type: 'VEC3' },
    { bufferView: 0, byteOffset: 72, componentType: 5126, count: 3, type: 'VEC4' },
    { bufferView: 1, componentType: 5121, count: 3, type: 'SCALAR' },
    { bufferView: 1, byteOffset: 4, componentType: 5121, count: 3, type: 'VEC4' },
  ],
  bufferViews: [{ buffer: 0, byteLength: 120 }, { buffer: 0, byteOffset: 120, byteLength: 16 }],
  buffers: [{ byteLength: 136, uri: `data:application/octet-stream;base64,${binary.toString('base64')}` }],
};

test(
  'a spoiled glTF becomes a species, or is refused clearly and leaves its key free',
  LONG_ENOUGH,
  async () => {
    const { world } = createScene();
    const damage = createDamage(SEED);
    const { tally, attempt } = createTally();
    const read = async (file: string | Uint8Array<ArrayBuffer>) =>
      removeSpecies(world, addSpecies(world, { key: 'tree', model: await loadGltf(new Blob([file])) }));

    for (let round = 0; round < 500 * LENGTH; round++) {
      const { text, changes } = damage.json(GLTF);
      if (round % 5) await attempt(changes, () => read(text));
      else
        await attempt(`bytes, round ${round}`, () => read(damage.bytes(Buffer.from(JSON.stringify(GLTF)))));
    }
    await read(JSON.stringify(GLTF));
    expect(tally.unclear).toEqual({});
    expect(Math.min(tally.read, tally.refused)).toBeGreaterThan(20);
  },
);
