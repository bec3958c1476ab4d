import { imageDimensionsFromData } from 'image-dimensions';
import type { Download } from '../files/download.ts';
import { drawSvg } from './draw-svg.ts';
import type { PackedImage } from './layout.ts';
import { checkImageSize } from './limits.ts';

/** Enough for a JPEG whose size comes after a thumbnail and a colour profile. */
const HEADER_BYTES = 2 ** 20;

export async function decodeImage({ url, blob }: Download, packed?: PackedImage): Promise<ImageBitmap> {
  if (blob.type.startsWith('image/svg') || /^[^?#]*\.svg([?#]|$)/i.test(url)) return drawSvg(blob, packed);
  // A file of a few hundred kilobytes can take gigabytes to decode.
  const stated = imageDimensionsFromData(new Uint8Array(await blob.slice(0, HEADER_BYTES).arrayBuffer()));
  if (stated) checkImageSize(stated);
  // Premultiplying before a colour profile is applied would lose precision.
  const bitmap = await createImageBitmap(blob, { premultiplyAlpha: 'none' }).catch((cause: unknown) => {
    const why = stated
      ? `as a ${stated.type.toUpperCase()} image. It may be damaged or cut short`
      : 'as an image. It is in another format, or is another kind of file';
    throw new TypeError(`The browser can't decode it ${why}. Export it as PNG.`, { cause });
  });
  try {
    checkImageSize(bitmap);
    return bitmap;
  } catch (error) {
    bitmap.close();
    throw error;
  }
}
