import { MAX_IMAGE_SIZE } from '../../components/resources/atlas-space.ts';
import { blame } from '../files/blame.ts';
import { type Layout, type PackedImage, packedArea, type Size } from './layout.ts';
import { checkLimit, MAX_FRAME_PIXELS, MAX_FRAMES, MAX_IMAGES } from './limits.ts';

/** Checks the limits that the descriptions alone show, so that it happens before any image is fetched or read. */
export function checkLayouts(layouts: Layout[]): void {
  let [images, frames, pixels] = [0, 0, 0];
  for (const layout of layouts) {
    images += Math.max(layout.images.length, 1);
    for (const frame of layout.images.flatMap((image) => image.frames)) {
      const { width, height } = packedArea(frame);
      if (Math.max(width, height) > MAX_IMAGE_SIZE) {
        throw new RangeError(
          `${layout.file}: frame "${frame.name}": It is ${width}×${height} px. Give frames of up to ${MAX_IMAGE_SIZE} px a side.`,
        );
      }
      frames++;
      pixels += width * height;
    }
  }
  blame(layouts[0].file, () => {
    checkLimit(images, MAX_IMAGES, 'images');
    checkLimit(frames, MAX_FRAMES, 'frames');
    checkLimit(pixels, MAX_FRAME_PIXELS, 'pixels in its frames');
  });
}

/** Every frame would lie inside an enlarged copy, and every one would be wrong. */
function checkUnscaled({ name = 'The image', size }: PackedImage, { width, height }: Size): void {
  if (!size || width <= size.width + 1 || Math.abs((width / size.width) * size.height - height) > 1) return;
  throw new RangeError(
    `${name} is ${width}×${height} px, but was packed at ${size.width}×${size.height}. Export both again.`,
  );
}

/** Checks that an image of this size can be the one that was packed. */
export function checkFit(image: PackedImage, size: Size | undefined): void {
  if (!size) return;
  checkUnscaled(image, size);
  for (const frame of image.frames) {
    const { x, y, width, height } = packedArea(frame);
    if (x >= 0 && y >= 0 && x + width <= Math.ceil(size.width) && y + height <= Math.ceil(size.height))
      continue;
    throw new RangeError(
      `frame "${frame.name}": Its ${width}×${height} px at (${x}, ${y}) lie outside the ${size.width}×${size.height} px image. ` +
        'Check that the image belongs to this sheet.',
    );
  }
}
