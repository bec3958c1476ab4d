import { show } from '../../components/ecs/checks.ts';
import { MAX_IMAGE_SIZE } from '../../components/resources/atlas-space.ts';
import type { Texels } from '../../components/resources/frames.ts';

/** Straight RGBA bytes, top row first, as in an ImageData. */
export interface Pixels {
  width: number;
  height: number;
  data: ArrayLike<number>;
}

export type ImageSource = CanvasImageSource | Pixels;

function sizeOf(source: ImageSource): unknown[] {
  if ('naturalWidth' in source) return [source.naturalWidth, source.naturalHeight];
  if ('videoWidth' in source) return [source.videoWidth, source.videoHeight];
  if ('displayWidth' in source) return [source.displayWidth, source.displayHeight];
  return [source.width, source.height].map((side) =>
    typeof side === 'object' ? side?.baseVal?.value : side,
  );
}

/** Whether the pixels come from the browser's decoder, and not from the game's own bytes or drawing. */
export const isDecoded = (source: ImageSource): boolean => !('data' in source || 'getContext' in source);

/** Checks an image's size without reading its pixels. */
export function measureImage(source: ImageSource, maxSize: number): { width: number; height: number } {
  if ('isTexture' in Object(source))
    throw new TypeError('The image is a three.js Texture. Give its `image`.');
  if (typeof source !== 'object' || !source) {
    throw new TypeError(
      `The image is ${show(source)}. Give a loaded image, a canvas or { width, height, data }.`,
    );
  }
  const [width, height] = sizeOf(source) as number[];
  if (![width, height].every((side) => Number.isInteger(side) && side > 0 && side <= maxSize)) {
    const fix =
      width === 0 && !('data' in source) ? 'Wait until it has loaded' : `Give 1 to ${maxSize} px a side`;
    throw new RangeError(`The image is ${width}×${height} px. ${fix}.`);
  }
  return { width, height };
}

export function readPixels(source: ImageSource, maxSize = MAX_IMAGE_SIZE): Pixels {
  const { width, height } = measureImage(source, maxSize);
  if ('data' in source) {
    if (source.data?.length === width * height * 4) return source;
    throw new RangeError(
      `The image has ${source.data?.length} bytes. ${width}×${height} RGBA needs ${width * height * 4}.`,
    );
  }
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(source, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** Filtering straight colours would let invisible texels darken their neighbours. */
export function premultiply({ width, height, data: straight }: Pixels): Texels {
  const data = new Uint8Array(straight);
  for (let texel = 0; texel < data.length; texel += 4) {
    if (data[texel + 3] === 255) continue;
    const alpha = data[texel + 3] / 255;
    data[texel] = data[texel] * alpha + 0.5;
    data[texel + 1] = data[texel + 1] * alpha + 0.5;
    data[texel + 2] = data[texel + 2] * alpha + 0.5;
  }
  return { width, height, data };
}
