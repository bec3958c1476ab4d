import { type Document, type Material, type Texture, TextureInfo } from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transform, Transmission } from '@gltf-transform/extensions';
import { mat3 } from 'gl-matrix';
import type { Wrap } from '../../components/resources/model.ts';
import type { Pixels } from '../images/read-pixels.ts';
import type { SourceMaterial } from '../models/build-model.ts';
import { decodeImage } from './decode-image.ts';
import { NOTHING } from './drop-unused.ts';

export type Images = Map<Texture, Pixels>;

const wrapOf = (mode: number): Wrap =>
  mode === TextureInfo.WrapMode.CLAMP_TO_EDGE
    ? 'clamp'
    : mode === TextureInfo.WrapMode.MIRRORED_REPEAT
      ? 'mirror'
      : 'repeat';

export async function decodeImages(document: Document): Promise<Images> {
  const images: Images = new Map();
  for (const texture of document.getRoot().listTextures())
    if (texture.getURI() !== NOTHING) images.set(texture, await decodeImage(texture));
  return images;
}

/** Returns the base colour, and the set of coordinates that its texture takes. */
export function readMaterial(given: Material, images: Images): { material: SourceMaterial; uvSet: number } {
  const older = given.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  const texture = older ? older.getDiffuseTexture() : given.getBaseColorTexture();
  const info = older ? older.getDiffuseTextureInfo() : given.getBaseColorTextureInfo();
  const glass = given.getExtension<Transmission>('KHR_materials_transmission');
  const mode = given.getAlphaMode();
  const material = {
    color: older?.getDiffuseFactor() ?? given.getBaseColorFactor(),
    cutoff: mode === 'MASK' ? given.getAlphaCutoff() : 0,
    translucent: mode === 'BLEND',
    singleSided: !given.getDoubleSided(),
    // With a texture, we can't tell which parts are glass.
    transmission:
      glass && !glass.getTransmissionTexture()
        ? glass.getTransmissionFactor() * (1 - given.getMetallicFactor())
        : 0,
  };
  if (!texture || !info) return { material, uvSet: 0 };

  const transform = info.getExtension<Transform>('KHR_texture_transform');
  const uvMatrix = mat3.fromTranslation([], transform?.getOffset() ?? [0, 0]);
  mat3.rotate(uvMatrix, uvMatrix, -(transform?.getRotation() ?? 0));
  mat3.scale(uvMatrix, uvMatrix, transform?.getScale() ?? [1, 1]);
  return {
    material: {
      ...material,
      texture: images.get(texture),
      wrap: [wrapOf(info.getWrapS()), wrapOf(info.getWrapT())],
      filter: info.getMagFilter() === TextureInfo.MagFilter.NEAREST ? 'nearest' : 'linear',
      uvMatrix,
    },
    uvSet: transform?.getTexCoord() ?? info.getTexCoord(),
  };
}
