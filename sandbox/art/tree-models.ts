import type { Mesh, MeshModel } from 'bitecs-billboards/impostors';
import { vec3 } from 'gl-matrix';
import type { Box3, BufferGeometry, MeshPhongMaterial, Texture, Mesh as ThreeMesh } from 'three';
import { type Color, mix, smoothstep } from './numbers.ts';

/** ez-tree's presets, in the order of the flat trees, with a tint and a scale for their leaves. */
const PRESETS: Record<string, [preset: string, tint: Color, scale: number]> = {
  Spruce: ['Pine Medium', [0.95, 1.15, 1.1], 1.25],
  Oak: ['Oak Medium', [1.5, 1.4, 0.9], 1.35],
  Birch: ['Aspen Medium', [1.25, 1.3, 0.7], 1.9],
  Maple: ['Aspen Large', [1.3, 0.62, 0.5], 1.7],
};

export const TREE_NAMES = Object.keys(PRESETS);

async function loadedImage(texture: Texture): Promise<HTMLImageElement> {
  // ez-tree starts to load its textures when it is imported, and has no way to wait for them.
  while (!texture.image) await new Promise((resolve) => setTimeout(resolve, 20));
  return texture.image as HTMLImageElement;
}

async function toMesh({ geometry, material: given }: ThreeMesh): Promise<Mesh> {
  const material = given as MeshPhongMaterial;
  const { position, normal, uv } = geometry.attributes;
  const map = material.map as Texture;
  return {
    positions: position.array,
    normals: normal.array,
    // three.js counts v from the bottom.
    uvs: Float32Array.from(uv.array, (value, at) =>
      at % 2 ? 1 - value * map.repeat.y : value * map.repeat.x,
    ),
    indices: geometry.index?.array,
    texture: await loadedImage(map),
    cutoff: material.alphaTest,
  };
}

function boxOf(geometry: BufferGeometry): Box3 {
  geometry.computeBoundingBox();
  return geometry.boundingBox as Box3;
}

/** Vertex colours that darken the inside of the crown, which a shadow map is too coarse to do. */
function shadeCrown(leaves: BufferGeometry): Float32Array {
  const { min, max } = boxOf(leaves);
  const { position } = leaves.attributes;
  const colors = new Float32Array(position.count * 3);
  for (let vertex = 0; vertex < position.count; vertex++) {
    const outward = [0, 1, 2].map((axis) => {
      const [least, most] = [min.getComponent(axis), max.getComponent(axis)];
      return (2 * position.getComponent(vertex, axis) - least - most) / (most - least);
    });
    colors.fill(
      mix(0.55, 1, smoothstep(0.2, 0.9, vec3.length(outward) + outward[1] * 0.2)),
      vertex * 3,
      vertex * 3 + 3,
    );
  }
  return colors;
}

/** A tree 1 high, with its foot at the origin. The generator is large, so it is fetched only now. */
export async function growTree(name: string): Promise<MeshModel> {
  const { Tree } = await import('@dgreenheck/ez-tree');
  const [preset, color, leafScale] = PRESETS[name];
  const tree = new Tree();
  tree.loadPreset(preset);
  tree.options.leaves.size *= leafScale;
  tree.generate();
  const { branchesMesh: wood, leavesMesh: leaves } = tree;
  const scale = 1 / boxOf(leaves.geometry).max.y;
  for (const { geometry } of [wood, leaves]) geometry.scale(scale, scale, scale);
  return {
    meshes: [
      await toMesh(wood),
      { ...(await toMesh(leaves)), colors: shadeCrown(leaves.geometry), color, wrap: 'clamp' },
    ],
  };
}
