import { loadGltf } from 'bitecs-billboards/gltf';
import type { MeshModel } from 'bitecs-billboards/impostors';
import { expect, test } from 'vitest';
import { withDraco, withGltfpack } from './compress.ts';
import { createRoof } from './gltf-document.ts';

/** Each edge with its direction and its first corner's colour, since encoders reorder vertices and triangles. */
function edgesOf({ meshes: [{ positions, colors, indices }] }: MeshModel) {
  const channels = (colors!.length / positions.length) * 3;
  const describe = (vertex: number) =>
    [0, 1, 2]
      .map((axis) => [
        Math.round(positions[vertex * 3 + axis] * 100),
        Math.round(colors![vertex * channels + axis] * 4),
      ])
      .join();
  return Array.from(
    indices!,
    (vertex, at) => `${describe(vertex)} ${describe(indices![at % 3 === 2 ? at - 2 : at + 1])}`,
  ).sort();
}

const glb = await createRoof().glb();
const expected = edgesOf(await loadGltf(glb));

test('a Draco file has the triangles of its original', async () => {
  const packed = await withDraco(glb);
  expect(new TextDecoder().decode(packed)).toContain('KHR_draco_mesh_compression');
  expect(edgesOf(await loadGltf(packed))).toEqual(expected);
});

test('so has one that calls Draco optional, with no fallback', async () => {
  const packed = Buffer.from(await withDraco(glb));
  packed.write('extensionsIgnoring', packed.indexOf('extensionsRequired'));
  expect(edgesOf(await loadGltf(packed))).toEqual(expected);
});

test.for([
  ['roof.glb', '-c', 'EXT_meshopt_compression'],
  ['roof.gltf', '-cc', 'EXT_meshopt_compression'],
  ['roof.glb', '-cz', 'KHR_meshopt_compression'],
  ['roof.gltf', '-cf', 'roof.fallback.bin'],
])("gltfpack's %s with %s has the triangles of its original", async ([name, flag, mark]) => {
  const [main, ...files] = await withGltfpack(glb, name, flag);
  expect(await main.text()).toContain(mark);
  expect(edgesOf(await loadGltf(main, { files }))).toEqual(expected);
});
