import type { FrameImage } from '../../components/resources/frames.ts';
import { blame } from '../files/blame.ts';
import { checkNormalsFit, toFrameImage } from '../images/frame-image.ts';
import { type ImageSource, measureImage, type Pixels, readPixels } from '../images/read-pixels.ts';
import { checkFit } from './check-layouts.ts';
import { type Layout, type PackedImage, packedArea, type SheetFrame } from './layout.ts';
import { MAX_IMAGE_SIDE } from './limits.ts';
import { readPremultiplied } from './read-premultiplied.ts';
import type { SheetOptions } from './sheet-options.ts';

/** In file order. */
export type CutFrames = Map<SheetFrame, FrameImage>;

/** Copies a frame out, upright. Without an image it is plain white. */
function cut(image: Pixels | undefined, frame: SheetFrame): Pixels {
  const area = packedArea(frame);
  // Adobe Animate writes an empty frame as 0×0.
  if (!area.width || !area.height) return { width: 1, height: 1, data: new Uint8Array(4) };
  const [width, height] = frame.turns % 2 ? [area.height, area.width] : [area.width, area.height];
  const data = new Uint8Array(width * height * 4);
  if (!image) return { width, height, data: data.fill(255) };

  const source = image.data;
  const stride = image.width * 4;
  const [left, right] = [area.x * 4, (area.x + area.width - 1) * 4];
  const [top, bottom] = [area.y * stride, (area.y + area.height - 1) * stride];
  // Each turn moves the frame's top left corner on to the next corner, clockwise.
  const [corner, stepRight, stepDown] = [
    [top + left, 4, stride],
    [top + right, stride, -4],
    [bottom + right, -4, -stride],
    [bottom + left, -stride, 4],
  ][frame.turns];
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

function toFrame(
  frame: SheetFrame,
  pixels: Pixels,
  normals: Pixels | undefined,
  image: PackedImage,
  options: SheetOptions,
): FrameImage {
  const { x, y, width, height } = frame.trim ?? { x: 0, y: 0, width: pixels.width, height: pixels.height };
  // Rounding, and some exporters, leave pixels outside the untrimmed frame. It grows around its pivot to hold them.
  const [left, top] = [Math.min(x, 0), Math.min(y, 0)];
  const trim = {
    x: Math.round(x - left),
    y: Math.round(y - top),
    width: Math.max(Math.round(width - left), Math.round(x - left) + pixels.width),
    height: Math.max(Math.round(height - top), Math.round(y - top) + pixels.height),
  };
  const [across, down] = frame.pivot ?? [0.5, 0.5];
  const {
    pivot = [(across * width - left) / trim.width, 1 - (down * height - top) / trim.height],
    resolution = image.resolution,
    filter = image.filter,
  } = options;
  return toFrameImage(pixels, { trim, pivot, resolution, filter, normals });
}

function readNormalMap(source: ImageSource, image: Pixels): Pixels {
  const normals = blame('normals', () => readPixels(source, MAX_IMAGE_SIDE));
  checkNormalsFit(normals, image);
  return normals;
}

/** Cuts out every frame of layouts that `checkLayouts` has passed, without changing any world. */
export function cutFrames(
  layouts: Layout[],
  sourceOf: (image: PackedImage) => ImageSource | undefined,
  options: SheetOptions,
  normalsOf?: (image: PackedImage) => ImageSource | undefined,
): CutFrames {
  const frames: CutFrames = new Map();

  function cutImage(image: PackedImage): void {
    const source = sourceOf(image);
    checkFit(image, source ? measureImage(source, MAX_IMAGE_SIDE) : image.size);
    const read = (options.premultiplied ?? image.premultiplied) ? readPremultiplied : readPixels;
    const pixels = source && read(source, MAX_IMAGE_SIDE);
    const normalMap = normalsOf?.(image);
    const normals = pixels && normalMap && readNormalMap(normalMap, pixels);
    for (const frame of image.frames)
      frames.set(frame, toFrame(frame, cut(pixels, frame), normals && cut(normals, frame), image, options));
  }

  for (const { file, images } of layouts) blame(file, () => images.forEach(cutImage));
  return frames;
}
