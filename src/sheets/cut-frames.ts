import { MAX_IMAGE_SIZE } from '../../components/resources/atlas-space.ts';
import type { FrameImage } from '../../components/resources/frames.ts';
import { blame } from '../files/blame.ts';
import { toFrameImage } from '../images/frame-image.ts';
import { type ImageSource, type Pixels, readPixels } from '../images/read-pixels.ts';
import type { Layout, PackedImage, Rectangle, Region, Size } from './layout.ts';
import { checkLimit, MAX_FRAME_PIXELS, MAX_IMAGE_SIDE } from './limits.ts';
import type { SheetOptions } from './sheet-options.ts';

/** In file order. */
export type CutFrames = Map<Region, FrameImage>;

/** The whole pixels that a region takes up. Packers that scale a sheet write fractions. */
function packedArea({ x, y, width, height, rotated }: Region): Rectangle {
  const [left, top] = [Math.round(x), Math.round(y)];
  return {
    x: left,
    y: top,
    width: Math.round(x + (rotated ? height : width)) - left,
    height: Math.round(y + (rotated ? width : height)) - top,
  };
}

function checkArea({ x, y, width, height }: Rectangle, image: Size | undefined): void {
  if (
    image &&
    (x < 0 || y < 0 || x + width > Math.ceil(image.width) || y + height > Math.ceil(image.height))
  ) {
    throw new RangeError(
      `Its ${width}×${height} px at (${x}, ${y}) lie outside the ${image.width}×${image.height} px image. ` +
        'Check that the image belongs to this sheet.',
    );
  }
  if (Math.max(width, height) > MAX_IMAGE_SIZE) {
    throw new RangeError(`It is ${width}×${height} px. Give frames of up to ${MAX_IMAGE_SIZE} px a side.`);
  }
}

/** Every frame would lie inside an enlarged copy, and every one would be wrong. */
function checkUnscaled({ name = 'The image', size }: PackedImage, { width, height }: Size): void {
  if (!size || width <= size.width + 1 || Math.abs((width / size.width) * size.height - height) > 1) return;
  throw new RangeError(
    `${name} is ${width}×${height} px, but was packed at ${size.width}×${size.height}. Export both again.`,
  );
}

/** Copies an area out, upright. Without an image it is plain white. */
function cut(image: Pixels | undefined, area: Rectangle, rotated: boolean): Pixels {
  // Adobe Animate writes an empty frame as 0×0.
  if (!area.width || !area.height) return { width: 1, height: 1, data: new Uint8Array(4) };
  const [width, height] = rotated ? [area.height, area.width] : [area.width, area.height];
  const data = new Uint8Array(width * height * 4);
  if (!image) return { width, height, data: data.fill(255) };

  const source = image.data;
  const stride = image.width * 4;
  // A clockwise turn has put the top left corner at the top right.
  const corner = area.y * stride + (rotated ? area.x + area.width - 1 : area.x) * 4;
  const [stepRight, stepDown] = rotated ? [stride, -4] : [4, stride];
  for (let row = 0, to = 0; row < height; row++) {
    for (let column = 0, from = corner + row * stepDown; column < width; column++, from += stepRight) {
      data[to++] = source[from];
      data[to++] = source[from + 1];
      data[to++] = source[from + 2];
      data[to++] = source[from + 3];
    }
  }
  return { width, height, data };
}

function toFrame(region: Region, pixels: Pixels, scale: number, options: SheetOptions): FrameImage {
  const { x, y, width, height } = region.trim ?? { x: 0, y: 0, width: pixels.width, height: pixels.height };
  // Rounding, and some exporters, leave pixels outside the untrimmed frame. It grows around its pivot to hold them.
  const [left, top] = [Math.min(x, 0), Math.min(y, 0)];
  const trim = {
    x: Math.round(x - left),
    y: Math.round(y - top),
    width: Math.max(Math.round(width - left), Math.round(x - left) + pixels.width),
    height: Math.max(Math.round(height - top), Math.round(y - top) + pixels.height),
  };
  const [across, down] = region.pivot ?? [0.5, 0.5];
  const {
    pivot = [(across * width - left) / trim.width, 1 - (down * height - top) / trim.height],
    resolution = scale,
    filter,
  } = options;
  return toFrameImage(pixels, { trim, pivot, resolution, filter });
}

/** Checks and cuts out every frame, without changing any world. */
export function cutFrames(
  layouts: Layout[],
  sourceOf: (image: PackedImage) => ImageSource | undefined,
  options: SheetOptions,
): CutFrames {
  const frames: CutFrames = new Map();
  let total = 0;

  function cutImage(image: PackedImage): void {
    const source = sourceOf(image);
    const pixels = source && readPixels(source, MAX_IMAGE_SIDE);
    if (pixels) checkUnscaled(image, pixels);
    const areas = image.regions.map(packedArea);
    areas.forEach((area, index) => {
      blame(`frame "${image.regions[index].name}"`, () => checkArea(area, pixels ?? image.size));
      total += area.width * area.height;
    });
    checkLimit(total, MAX_FRAME_PIXELS, 'pixels in its frames');
    image.regions.forEach((region, index) => {
      frames.set(
        region,
        toFrame(region, cut(pixels, areas[index], region.rotated), image.resolution, options),
      );
    });
  }

  for (const { file, images } of layouts) blame(file, () => images.forEach(cutImage));
  return frames;
}
