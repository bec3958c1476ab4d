import type { Texture } from '@gltf-transform/core';
import { MAX_IMAGE_SIZE } from '../../components/resources/atlas-space.ts';
import type { Pixels } from '../images/read-pixels.ts';
import { readThroughGl } from '../images/read-through-gl.ts';
import { GltfError } from './gltf-error.ts';
import { isEmbedded, unescaped } from './side-files.ts';

/** Straight RGBA, as the file has it. An image that is too large is shrunk. */
export async function decodeImage(texture: Texture): Promise<Pixels> {
  if (typeof createImageBitmap !== 'function')
    throw new GltfError(
      'It has textures, and there is no createImageBitmap to decode them. Load it in a browser or a worker.',
    );
  const file = new Blob([texture.getImage() as BlobPart], { type: texture.getMimeType() });
  const asStored = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  const whole = await createImageBitmap(file, asStored).catch((cause) => {
    const name = isEmbedded(texture.getURI())
      ? texture.getName()
      : unescaped(texture.getURI()) || texture.getName();
    const image = name ? `Its image "${name}"` : 'One of its images';
    throw new GltfError(
      `${image} is damaged, or in a format that this browser can't decode. Export it as PNG or JPEG.`,
      { cause },
    );
  });
  const [resizeWidth, resizeHeight] = [whole.width, whole.height].map((side) =>
    Math.min(side, MAX_IMAGE_SIZE),
  );
  const fits = resizeWidth === whole.width && resizeHeight === whole.height;
  const bitmap = fits ? whole : await createImageBitmap(whole, { ...asStored, resizeWidth, resizeHeight });
  try {
    return readThroughGl(bitmap, bitmap.width, bitmap.height);
  } catch (cause) {
    throw new GltfError((cause as Error).message, { cause });
  } finally {
    whole.close();
    bitmap.close();
  }
}
