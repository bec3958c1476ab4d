import {
  checkChoice,
  checkNumber,
  checkNumbers,
  checkPositive,
  checkString,
} from '../../components/ecs/checks.ts';
import { MAX_IMAGE_SIZE } from '../../components/resources/atlas-space.ts';
import type { FrameImage, Texels } from '../../components/resources/frames.ts';
import { blame } from '../files/blame.ts';
import { type ImageSource, type Pixels, premultiply, readPixels } from './read-pixels.ts';

export interface ImageOptions {
  /** Names the frame, so that its id is the same in every run. Without one, the id follows from the pixels. */
  key?: string;
  /** The default pivot of billboards with this frame. (0, 0) is the bottom left. */
  pivot?: ArrayLike<number>;
  /** 'nearest' keeps pixel art crisp when it is enlarged. */
  filter?: 'linear' | 'nearest';
  /** For an image with its empty border cut off: where it lay, from the top left, and the size before the cut. */
  trim?: { x: number; y: number; width: number; height: number };
  /** Image pixels per CSS pixel. */
  resolution?: number;
  /** A normal map of the same size, for lit billboards. Red points right, green up and blue at the viewer. */
  normals?: ImageSource;
}

export function checkImageOptions({ key, pivot, filter, resolution }: ImageOptions): void {
  checkString('key', key);
  checkNumbers('pivot', pivot, 2);
  checkChoice('filter', filter, ['linear', 'nearest']);
  checkPositive('resolution', resolution);
}

export function checkNormalsFit(normals: Pixels, { width, height }: Pixels): void {
  if (normals.width !== width || normals.height !== height) {
    throw new RangeError(
      `The normal map is ${normals.width}×${normals.height} px. Give one of ${width}×${height}, like its image.`,
    );
  }
}

/** With the image's alpha, so that what lies under its clear texels is never filtered in. */
function readNormals(source: ImageSource, image: Texels): Texels {
  const { width, height, data: colors } = image;
  const normals = blame('normals', () => readPixels(source));
  checkNormalsFit(normals, image);
  if (2 * width > MAX_IMAGE_SIZE)
    throw new RangeError(
      `The image is ${width} px wide. With a normal map, give at most ${MAX_IMAGE_SIZE / 2}.`,
    );
  const data = new Uint8Array(normals.data);
  for (let alpha = 3; alpha < data.length; alpha += 4) data[alpha] = colors[alpha];
  return premultiply({ width, height, data });
}

/** Checks and copies an image without changing any world. */
export function toFrameImage(source: ImageSource, options: ImageOptions): FrameImage {
  const { pivot = [0.5, 0.5], filter, resolution = 1 } = options;
  checkImageOptions(options);
  const texels = premultiply(readPixels(source));
  const { x, y, width, height } = options.trim ?? { x: 0, y: 0, ...texels };
  checkPositive('trim.width', width ?? null);
  checkPositive('trim.height', height ?? null);
  // Culling knows only the untrimmed quad, so the image must lie inside it.
  checkNumber('trim.x', x ?? null, 0, width - texels.width);
  checkNumber('trim.y', y ?? null, 0, height - texels.height);
  return {
    texels,
    normals: options.normals === undefined ? undefined : readNormals(options.normals, texels),
    width: width / resolution,
    height: height / resolution,
    trim: [x / width, 1 - (y + texels.height) / height, texels.width / width, texels.height / height],
    pivot: Array.from(pivot),
    nearest: filter === 'nearest',
  };
}
