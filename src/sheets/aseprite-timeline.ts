/**
 * Tags count the sprite's timeline, but a file may leave out empty frames, or hold one tag alone. Only the frames'
 * names tell: their numbers count from the start of what was exported, and skip what was left out.
 */

import { lengthOf, type Strip, type Tag } from './aseprite-strips.ts';
import type { SheetFrame } from './layout.ts';

export interface Timeline {
  frames: SheetFrame[];
  /** Where each frame is on the sprite's timeline, rising. */
  places: number[];
  /** The tag that was exported alone. */
  only?: Tag;
}

/** "hero 3.aseprite", which counts from 0. Other patterns may count from anywhere. */
const DEFAULT_NAME = / (0|[1-9]\d*)(\.\w*)?$/;

const oneAfterAnother = (frames: SheetFrame[]): Timeline => ({
  frames,
  places: frames.map((_, index) => index),
});

const startingAt = (start: number, { frames, numbers }: Strip, only?: Tag): Timeline => ({
  frames,
  places: numbers.map((number) => start + number),
  only,
});

/** The tags run past the last frame: either the timeline ends with empty frames, or one tag was exported. */
function placeShortStrip(strip: Strip, tags: Tag[]): Timeline | undefined {
  const length = (strip.numbers.at(-1) as number) + 1;
  const longEnough = tags.filter((tag) => lengthOf(tag) >= length);
  const exact = longEnough.filter((tag) => lengthOf(tag) === length);
  const candidates = exact.length > 0 ? exact : longEnough;
  const mayBeWhole = tags.every((tag) => tag.from < length);
  const only = mayBeWhole ? undefined : candidates[0];
  const start = mayBeWhole ? 0 : only?.from;
  return start !== undefined && candidates.every((tag) => tag.from === start)
    ? startingAt(start, strip, only)
    : undefined;
}

function placeStrip(
  strip: Strip,
  tags: Tag[],
  lastTagged: number,
  tagsCountFile: boolean,
): Timeline | undefined {
  const { frames, numbers, tag } = strip;
  const [first, last] = [numbers[0], numbers.at(-1) as number];
  if (tag) return startingAt(tag.from - (frames.length === lengthOf(tag) ? first : 0), strip, tag);
  const fillsTags = frames.length > lastTagged;
  if (fillsTags && tagsCountFile) return oneAfterAnother(frames);
  const mayCountFromFirst = fillsTags && (last - first < frames.length || first > lastTagged);
  if (first > 0 && !DEFAULT_NAME.test(frames[0].name))
    return mayCountFromFirst ? oneAfterAnother(frames) : undefined;
  // Either frame 0 is empty, or the names count from 1.
  if (first === 1 && mayCountFromFirst) return undefined;
  return last >= lastTagged ? startingAt(0, strip) : placeShortStrip(strip, tags);
}

/** The strips that each seem to be a whole timeline, as those of several layers or sprites are. */
export const wholeStrips = (strips: Strip[]): Strip[] =>
  strips.filter(({ tag, numbers }) => !tag && numbers.length > 1);

/** Nothing, where the names don't tell. `tagsCountFile` says that Aseprite has allowed for the empty frames itself. */
export function findTimeline(
  frames: SheetFrame[],
  strips: Strip[],
  tags: Tag[],
  tagsCountFile: boolean,
): Timeline | undefined {
  const lastTagged = tags.reduce((last, tag) => Math.max(last, tag.to), -1);
  const whole = wholeStrips(strips);
  const isExact = frames.length === lastTagged + 1 && !frames.some(({ name }) => DEFAULT_NAME.test(name));
  if (whole.length > 1 && !isExact) return undefined;
  const place = (strip: Strip): Timeline | undefined => placeStrip(strip, tags, lastTagged, tagsCountFile);
  if (strips.length === 1 && strips[0].numbers.length > 0) return place(strips[0]);
  // Sprites of one frame may share the file with the animated one.
  if (whole.length === 1 && !isExact && !strips.some(({ tag }) => tag)) return place(whole[0]);
  if (strips.every(({ isSplit }) => isSplit)) return oneAfterAnother([]);

  // The file's order is all that is left. It serves if there are enough frames, and no name speaks against it.
  const tagOf = new Map(strips.flatMap(({ frames: own, tag }) => own.map((frame) => [frame, tag] as const)));
  const isInPlace = (frame: SheetFrame, index: number): boolean => {
    const tag = tagOf.get(frame);
    return !tag || (index >= tag.from && index <= tag.to);
  };
  return frames.length > lastTagged && frames.every(isInPlace) ? oneAfterAnother(frames) : undefined;
}
