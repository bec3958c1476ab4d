import { loadGltf } from 'bitecs-billboards/gltf';
import { measureModel } from 'bitecs-billboards/impostors';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { withDraco, withGltfpack } from './compress.ts';
import { createRoof } from './gltf-document.ts';

const RUNS = { seed: 7, numRuns: 300 };
/** Our own sentences, with nothing of the file's bytes or a library's words. */
const PLAIN = /^oak: (old oak.bin: )?(It|Its|Some|The (model|material)) [ -~]+\.$/;

async function expectModelOrReason(bytes: BlobPart, files: File[] = []) {
  const model = await loadGltf(new File([bytes], 'oak'), { files }).catch((error: Error) => {
    expect(error.message).toMatch(PLAIN);
    expect(error.message).not.toMatch(/undefined|NaN|Cannot|Unexpected|\[object/);
  });
  try {
    if (model) measureModel(model);
  } catch (error) {
    expect((error as Error).message).toMatch(/has no size/);
  }
}

function placesIn(value: unknown, path: string[] = []): string[][] {
  if (typeof value !== 'object' || !value) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [...path, key],
    ...placesIn(inner, [...path, key]),
  ]);
}

test('a .gltf with any value changed gives a usable model, or a plain reason', async () => {
  const { document, accessor, material, mesh, primitive, node, scene, separateFiles } = createRoof();
  const joint = document.createNode().setTranslation([0, 1, 0]).setRotation([0, 1, 0, 0]);
  scene.addChild(document.createNode().addChild(joint));
  node.setSkin(document.createSkin().addJoint(joint));
  material.setBaseColorFactor([1, 0.5, 0, 1]).setAlphaMode('MASK').setAlphaCutoff(0.3);
  mesh.setWeights([0.5]);
  primitive
    .setAttribute('JOINTS_0', accessor('VEC4', Array(16).fill(0), Uint8Array))
    .setAttribute('WEIGHTS_0', accessor('VEC4', Array(16).fill(0.25)))
    .addTarget(
      document
        .createPrimitiveTarget()
        .setAttribute('POSITION', accessor('VEC3', [1, ...Array(11).fill(0)]).setSparse(true)),
    );
  const { json, files } = await separateFiles();
  const values = fc.constantFrom<unknown>(
    undefined,
    null,
    -1,
    0,
    1,
    2,
    0.5,
    4e9,
    1e300,
    'oak',
    'VEC2',
    'MAT4',
    true,
    [],
    [0],
    {},
  );
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...placesIn(json)), values, (path, value) => {
      const changed = JSON.parse(JSON.stringify(json));
      path.slice(0, -1).reduce((inner, key) => inner[key], changed)[path.at(-1)!] = value;
      return expectModelOrReason(JSON.stringify(changed), files);
    }),
    { ...RUNS, numRuns: 600 },
  );
});

const glb = await createRoof().glb();
const FILES = {
  plain: glb,
  Draco: await withDraco(glb),
  meshopt: await (await withGltfpack(glb, 'roof.glb', '-cc'))[0].bytes(),
};

test.for(Object.entries(FILES))(
  'so does a %s .glb with any byte changed, and the next file loads',
  async ([, bytes]) => {
    const before = await loadGltf(bytes);
    await fc.assert(
      fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), (at, byte) =>
        expectModelOrReason(bytes.with(at, byte)),
      ),
      RUNS,
    );
    expect(await loadGltf(bytes)).toEqual(before);
  },
);
