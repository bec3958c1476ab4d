import { type ImageSource, measureImage, type Pixels, readPixels } from '../images/read-pixels.ts';
import { readThroughGl } from '../images/read-through-gl.ts';

/** Straight pixels from an image that stores premultiplied ones. Premultiplying them again gives the same bytes. */
export function readPremultiplied(source: ImageSource, maxSize: number): Pixels {
  const { width, height } = measureImage(source, maxSize);
  const stored =
    'data' in source ? readPixels(source, maxSize) : readThroughGl(source as TexImageSource, width, height);
  const data = new Uint8ClampedArray(stored.data);
  for (let texel = 0; texel < data.length; texel += 4) {
    if (data[texel + 3] === 255) continue;
    const alpha = data[texel + 3] / 255;
    for (let channel = texel; channel < texel + 3; channel++) data[channel] /= alpha;
  }
  return { width, height, data };
}
