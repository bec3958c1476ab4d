import { Accessor, type GLTF } from '@gltf-transform/core';
import { checkTriangleCount } from '../models/build-model.ts';
import { DRACO, MESHOPT } from './decoders.ts';
import { damaged, GltfError, USE_THREE } from './gltf-error.ts';

type List = keyof GLTF.IGLTF;
type Item<Name extends List> = NonNullable<GLTF.IGLTF[Name]> extends (infer Of)[] ? Of : never;

/** The fields that we follow, of any extension. */
interface ExtensionFields {
  visible?: boolean;
  attributes?: Record<string, number>;
  diffuseTexture?: GLTF.ITextureInfo;
  source?: number;
  bufferView?: number;
  buffer?: number;
}

const READ_ATTRIBUTES = /^(POSITION|NORMAL|COLOR_0|(TEXCOORD|JOINTS|WEIGHTS)_\d+)$/;
/** Extensions that sit on geometry without changing it. */
const HARMLESS = /_(materials_variants|mesh_features|structural_metadata|primitive_outline|xmp)/;

const pastTheEnd = (): GltfError => damaged('it reads past the end of its data');

const extensionOf = ({ extensions }: GLTF.IProperty, name: string): ExtensionFields | undefined =>
  extensions?.[name] as ExtensionFields | undefined;

/**
 * Returns the parts of the JSON that the default scene shows, and checks what the library takes on trust.
 * Each texture in use is pointed at the image to decode.
 */
export function findUsed(json: GLTF.IGLTF): Set<unknown> {
  const used = new Set<unknown>();
  const required = [...(json.extensionsRequired ?? [])];
  // Some exporters call Draco optional, and yet write no fallback.
  if (json.accessors?.some(({ bufferView }) => bufferView === undefined)) required.push(DRACO);

  function use<Name extends List>(list: Name, index: unknown): Item<Name> {
    const item = Number.isInteger(index) && (json[list] as unknown[] | undefined)?.[index as number];
    if (!item || typeof item !== 'object') throw damaged(`one of its ${list} is missing`);
    used.add(item);
    return item as Item<Name>;
  }

  /** An extension that a file only uses has, by the standard, a fallback in the file. */
  function packing(geometry: GLTF.IProperty, readable: string[] = []): ExtensionFields | undefined {
    const name = required.find((name) => extensionOf(geometry, name) && !HARMLESS.test(name));
    if (name === undefined) return undefined;
    if (!readable.includes(name))
      throw new GltfError(`Its meshes need ${name}, which loadGltf can't read. Export it without.`);
    used.add(name);
    return extensionOf(geometry, name);
  }

  function useView(index?: number): GLTF.IBufferView {
    const view = use('bufferViews', index);
    const { buffer, byteOffset = 0, byteLength } = (packing(view, MESHOPT) ?? view) as GLTF.IBufferView;
    if (!(byteOffset >= 0 && byteOffset + byteLength <= use('buffers', buffer).byteLength))
      throw pastTheEnd();
    return view;
  }

  function useAccessor(index: number): void {
    const accessor = use('accessors', index);
    const { bufferView, byteOffset = 0, count, type, componentType, sparse } = accessor;
    packing(accessor);
    if (!(Number.isInteger(count) && count >= 0)) throw pastTheEnd();
    checkTriangleCount(count / 3);
    if (sparse && sparse.count > count) throw pastTheEnd();
    for (const part of sparse ? [sparse.indices, sparse.values] : []) {
      useView(part.bufferView);
      // The library would take the accessor's own offset.
      part.byteOffset ??= 0;
    }
    if (bufferView === undefined) return;
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    const { byteLength, byteStride = size } = useView(bufferView);
    if (!(byteOffset >= 0 && byteOffset + (count - 1) * byteStride + size <= byteLength)) throw pastTheEnd();
  }

  function useMaterial(index: number): void {
    const material = use('materials', index);
    const older = extensionOf(material, 'KHR_materials_pbrSpecularGlossiness');
    const info = older ? older.diffuseTexture : material.pbrMetallicRoughness?.baseColorTexture;
    if (!info) return;
    const texture = use('textures', info.index);
    const newer = extensionOf(texture, 'EXT_texture_webp') ?? extensionOf(texture, 'EXT_texture_avif');
    texture.source = newer?.source ?? texture.source;
    const [format] = Object.keys(texture.extensions ?? {});
    if (texture.source === undefined && format)
      throw new GltfError(
        `Its textures are ${format === 'KHR_texture_basisu' ? 'KTX2' : format}, which loadGltf can't decode. Export them as PNG, JPEG or WebP, or ${USE_THREE}.`,
      );
    const image = use('images', texture.source);
    if (image.uri === undefined) useView(image.bufferView);
  }

  function usePrimitive(primitive: GLTF.IMeshPrimitive): void {
    const { attributes, targets = [], indices, material, mode = 4 } = primitive;
    // Points and lines.
    if (mode < 4) return;
    used.add(primitive);
    const draco = packing(primitive, [DRACO]);
    if (draco) useView(draco.bufferView);
    for (const [name, index] of [attributes, ...targets].flatMap(Object.entries))
      if (READ_ATTRIBUTES.test(name) || draco?.attributes?.[name] !== undefined) useAccessor(index);
    if (indices !== undefined) useAccessor(indices);
    if (material !== undefined) useMaterial(material);
  }

  function useNode(index: number): void {
    const node = use('nodes', index);
    if (extensionOf(node, 'KHR_node_visibility')?.visible === false) return void used.delete(node);
    node.children?.forEach(useNode);
    if (node.mesh === undefined) return;
    use('meshes', node.mesh).primitives.forEach(usePrimitive);
    Object.values(extensionOf(node, 'EXT_mesh_gpu_instancing')?.attributes ?? {}).forEach(useAccessor);
    const unbind = node.skin === undefined ? undefined : use('skins', node.skin).inverseBindMatrices;
    if (unbind !== undefined) useAccessor(unbind);
  }

  checkTree(json.nodes ?? []);
  if (json.scenes?.length) use('scenes', json.scene ?? 0).nodes?.forEach(useNode);
  return used;
}

/** The library would climb a loop for ever. */
function checkTree(nodes: GLTF.INode[]): void {
  const children = nodes.flatMap((node) => node.children ?? []);
  const hasParent = new Set(children);
  if (hasParent.size < children.length) throw damaged('one of its objects has two parents');
  const reached = new Set(nodes.keys()).difference(hasParent);
  for (const index of reached) for (const child of nodes[index]?.children ?? []) reached.add(child);
  if (!hasParent.isSubsetOf(reached)) throw damaged('one of its objects is its own ancestor');
}
