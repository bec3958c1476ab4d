import type { World } from 'bitecs';
import { checkOptionNames } from '../../components/ecs/checks.ts';
import {
  addFrame,
  type Frame,
  type FrameId,
  getFrame,
  getFrameTable,
  insertFrame,
  LABEL_KEY,
  removeFrame,
  replaceFrame,
} from '../../components/resources/frames.ts';
import { type ImageOptions, toFrameImage } from '../images/frame-image.ts';
import { checkKey, forgetCopies, nameByContent } from '../images/image-ids.ts';
import { type ImageSource, isDecoded } from '../images/read-pixels.ts';

const OPTION_NAMES = ['pivot', 'filter', 'trim', 'resolution', 'normals'];

/** Copies the pixels at once and returns a frame id for `Billboard.frame`. */
export function addImage(world: World, source: ImageSource, options: ImageOptions = {}): FrameId {
  checkOptionNames('addImage', options, ['key', ...OPTION_NAMES]);
  const table = getFrameTable(world);
  const image = toFrameImage(source, options);
  const { key } = options;
  if (key === undefined) return insertFrame(table, image, nameByContent(world, image, isDecoded(source))).id;
  checkKey(table, key);
  return addFrame(table, image, key);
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

/** Frees a frame's space. From the next tick on, billboards that still name it are hidden and counted as skipped. */
export function removeImage(world: World, id: FrameId): void {
  const frame = getAddedFrame(world, id);
  removeFrame(getFrameTable(world), frame);
  if (frame.key === undefined) forgetCopies(world);
}

function getAddedFrame(world: World, id: FrameId): Frame {
  if (id === 0) throw new RangeError('Frame 0 is always plain white. Give an id from addImage.');
  const frame = getFrame(world, id);
  if (frame.key?.startsWith(LABEL_KEY))
    throw new RangeError(
      `Frame ${id} belongs to a label, and goes with it. Change or remove the label instead.`,
    );
  return frame;
}
