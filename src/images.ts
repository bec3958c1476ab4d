import type { World } from 'bitecs';
import {
  checkChoice,
  checkNumber,
  checkNumbers,
  checkOptionNames,
  checkPositive,
  checkString,
} from '../components/checks.ts';
import {
  addFrame,
  type Frame,
  type FrameId,
  type FrameImage,
  getFrame,
  getFrameTable,
  removeFrame,
  replaceFrame,
} from '../components/frames.ts';
import { type ImageSource, premultiply, readPixels } from './read-pixels.ts';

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
}

const OPTION_NAMES = ['pivot', 'filter', 'trim', 'resolution'];

export function checkImageOptions({ key, pivot, filter, resolution }: ImageOptions): void {
  checkString('key', key);
  checkNumbers('pivot', pivot, 2);
  checkChoice('filter', filter, ['linear', 'nearest']);
  checkPositive('resolution', resolution);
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
    width: width / resolution,
    height: height / resolution,
    trim: [x / width, 1 - (y + texels.height) / height, texels.width / width, texels.height / height],
    pivot: Array.from(pivot),
    nearest: filter === 'nearest',
  };
}

/** Copies the pixels at once and returns a frame id for `Billboard.frame`. */
export function addImage(world: World, source: ImageSource, options: ImageOptions = {}): FrameId {
  checkOptionNames('addImage', options, ['key', ...OPTION_NAMES]);
  return addFrame(getFrameTable(world), toFrameImage(source, options), options.key);
}

/** The id of the image that was added with this key, if there is one. */
export function findImage(world: World, key: string): FrameId | undefined {
  return getFrameTable(world).byKey.get(key)?.id;
}

/** Gives a frame new pixels, of any size. It keeps its id, and its pivot and filter unless they are given. */
export function replaceImage(
  world: World,
  id: FrameId,
  source: ImageSource,
  options: Omit<ImageOptions, 'key'> = {},
): void {
  checkOptionNames('replaceImage', options, OPTION_NAMES);
  const frame = getAddedFrame(world, id);
  const { pivot = frame.pivot, filter = frame.nearest ? 'nearest' : 'linear' } = options;
  replaceFrame(getFrameTable(world), frame, toFrameImage(source, { ...options, pivot, filter }));
}

/** Frees a frame's space. Billboards that still name it are hidden and counted as skipped. */
export function removeImage(world: World, id: FrameId): void {
  removeFrame(getFrameTable(world), getAddedFrame(world, id));
}

function getAddedFrame(world: World, id: FrameId): Frame {
  if (id === 0) throw new RangeError('Frame 0 is always plain white. Give an id from addImage.');
  return getFrame(world, id);
}
