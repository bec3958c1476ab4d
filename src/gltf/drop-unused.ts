import type { GLTF } from '@gltf-transform/core';
import { MESHOPT } from './decoders.ts';

/** The side file that stands for all that is not read. It has no bytes. */
export const NOTHING = 'nothing.unread';

/** The library reads everything in a file. Here, what is not `used` is blank, and so can't make it fail. */
export function dropUnused(json: GLTF.IGLTF, used: Set<unknown>): GLTF.IGLTF {
  const [buffer, source] = [json.buffers?.length ?? 0, json.images?.length ?? 0];
  const keep = <Item>(items: Item[] = [], blank: NoInfer<Item>): Item[] =>
    items.map((item) => (used.has(item) ? item : blank));
  const noBuffer = { uri: NOTHING, byteLength: 0 };
  const extensions = json.extensionsUsed ?? [];
  return {
    asset: json.asset,
    scene: json.scene,
    samplers: json.samplers,
    scenes: keep(json.scenes, { nodes: [] }),
    // A node that doesn't show may still be a joint.
    nodes: json.nodes?.map((node) => ({
      ...node,
      camera: undefined,
      ...(!used.has(node) && { mesh: undefined, skin: undefined, extensions: undefined }),
    })),
    meshes: keep(json.meshes, { primitives: [] }).map((mesh) => ({
      ...mesh,
      primitives: mesh.primitives.filter((primitive) => used.has(primitive)),
    })),
    skins: keep(json.skins, { joints: [] }),
    materials: keep(json.materials, {}),
    textures: keep(json.textures, { source }),
    images: [...keep(json.images, { uri: NOTHING }), { uri: NOTHING }],
    accessors: keep(json.accessors, { type: 'SCALAR', componentType: 5126, count: 0 }),
    bufferViews: keep(json.bufferViews, { buffer, byteLength: 0 }).map((view) => ({
      ...view,
      // The library knows only the older name, whose fields are the same.
      extensions: {
        [MESHOPT[0]]: MESHOPT.map((name) => used.has(name) && view.extensions?.[name]).find(Boolean),
      },
    })),
    buffers: [...keep(json.buffers, noBuffer), noBuffer],
    extensionsUsed: [...extensions, ...(json.extensionsRequired ?? []), MESHOPT[0]],
  };
}
