import { type Accessor, type Primitive, type Texture, TextureInfo } from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transform } from '@gltf-transform/extensions';
import type { Wrap } from '../../components/resources/model.ts';
import type { Pixels } from '../images/read-pixels.ts';
import type { Mesh } from '../impostors/read-model.ts';
import { decodeImage } from './decode-image.ts';

type Look = Pick<Mesh, 'color' | 'colors' | 'cutoff' | 'texture' | 'uvs' | 'wrap'>;

/** glTF's colours are linear, except in textures. Alpha stays as it is. */
const toSrgb = (color: number[]): number[] =>
  color.map((value, channel) =>
    channel === 3 ? value : value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055,
  );

const wrapOf = (mode: number): Wrap =>
  mode === TextureInfo.WrapMode.CLAMP_TO_EDGE
    ? 'clamp'
    : mode === TextureInfo.WrapMode.MIRRORED_REPEAT
      ? 'mirror'
      : 'repeat';

const mapElements = (accessor: Accessor, change: (element: number[]) => number[]): Float32Array =>
  Float32Array.from(
    Array.from({ length: accessor.getCount() }, (_, nth) => change(accessor.getElement(nth, []))).flat(),
  );

/** Returns what reads a primitive's base colour. Each image is decoded once. */
export function createMaterialReader(): (primitive: Primitive) => Promise<Look> {
  const images = new Map<Texture, Pixels>();

  return async (primitive) => {
    const material = primitive.getMaterial();
    const older = material?.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
    const texture = older ? older.getDiffuseTexture() : material?.getBaseColorTexture();
    const info = older ? older.getDiffuseTextureInfo() : material?.getBaseColorTextureInfo();
    const colors = primitive.getAttribute('COLOR_0');
    const mode = material?.getAlphaMode() ?? 'OPAQUE';
    const look: Look = {
      color: toSrgb(older?.getDiffuseFactor() ?? material?.getBaseColorFactor() ?? [1, 1, 1, 1]),
      colors: colors ? mapElements(colors, toSrgb) : undefined,
      cutoff: mode === 'OPAQUE' ? 0 : mode === 'MASK' ? Math.min(material?.getAlphaCutoff() ?? 0.5, 1) : 0.5,
    };
    if (!texture || !info) return look;

    if (!images.has(texture)) images.set(texture, await decodeImage(texture));
    const wrap = [wrapOf(info.getWrapS()), wrapOf(info.getWrapT())];
    return { ...look, texture: images.get(texture), uvs: readUvs(primitive, info), wrap };
  };
}

function readUvs(primitive: Primitive, info: TextureInfo): Float32Array {
  const transform = info.getExtension<Transform>('KHR_texture_transform');
  const uvs = primitive.getAttribute(`TEXCOORD_${transform?.getTexCoord() ?? info.getTexCoord()}`);
  if (!uvs) return new Float32Array((primitive.getAttribute('POSITION')?.getCount() ?? 0) * 2);
  const [offsetU, offsetV] = transform?.getOffset() ?? [0, 0];
  const [scaleU, scaleV] = transform?.getScale() ?? [1, 1];
  const cosine = Math.cos(transform?.getRotation() ?? 0);
  const sine = Math.sin(transform?.getRotation() ?? 0);
  return mapElements(uvs, ([u, v]) => [
    offsetU + cosine * u * scaleU + sine * v * scaleV,
    offsetV - sine * u * scaleU + cosine * v * scaleV,
  ]);
}
