import type { Mesh, MeshModel } from 'bitecs-billboards/impostors';
import type { MeshPhongMaterial, Texture } from 'three';
import { lathe } from './shapes.ts';

/** A low-polygon fir, 6 high, with three tiers that lean a little. */
export function solidTree(): MeshModel {
  const cone = (radius: number, height: number) => [
    [0, 0],
    [radius, 0],
    [0, height],
  ];
  return {
    meshes: [
      lathe(
        [
          [0, 0],
          [0.38, 0],
          [0.26, 1.5],
        ],
        6,
        [0.45, 0.3, 0.18],
      ),
      lathe(cone(1.8, 2.6), 7, [0.16, 0.45, 0.25], [0, 1.1, 0]),
      lathe(cone(1.4, 2.3), 6, [0.22, 0.54, 0.28], [0.1, 2.5, -0.05]),
      lathe(cone(0.95, 2.1), 5, [0.3, 0.62, 0.3], [0.15, 3.9, 0.05]),
    ],
  };
}

async function loadedImage(map: { image: unknown }) {
  // ez-tree starts loading its textures when it is imported, and tells nobody when they are in.
  while (!map.image) await new Promise((resolve) => setTimeout(resolve, 10));
  return map.image as HTMLImageElement;
}

/** One of ez-tree's presets, scaled to `height`. It needs a browser. */
export async function leafyTree(preset = 'Oak Medium', height = 6): Promise<MeshModel> {
  const { Tree } = await import('@dgreenheck/ez-tree');
  const tree = new Tree();
  tree.loadPreset(preset);
  const sources = [tree.branchesMesh, tree.leavesMesh];
  let top = 0;
  for (const { geometry } of sources) {
    geometry.computeBoundingBox();
    top = Math.max(top, geometry.boundingBox.max.y);
  }
  const meshes = sources.map(async ({ geometry, material }): Promise<Mesh> => {
    const { position, normal, uv } = geometry.attributes;
    const { map, color, alphaTest } = material as MeshPhongMaterial & { map: Texture };
    return {
      positions: position.array.map((length: number) => (length * height) / top),
      normals: normal.array,
      // three.js counts v from the bottom.
      uvs: uv.array.map((value: number, at: number) =>
        at % 2 ? 1 - value * map.repeat.y : value * map.repeat.x,
      ),
      indices: geometry.index.array,
      color: color.clone().convertLinearToSRGB().toArray(),
      texture: await loadedImage(map),
      wrap: alphaTest > 0 ? 'clamp' : 'repeat',
      cutoff: alphaTest,
    };
  });
  return { meshes: await Promise.all(meshes) };
}
