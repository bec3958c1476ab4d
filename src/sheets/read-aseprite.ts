/** What Aseprite adds to TexturePacker's JSON: tags and slices, which both count the sprite's timeline. */

import { checkChoice, checkInteger } from '../../components/ecs/checks.ts';
import { blame } from '../files/blame.ts';
import { findStrips, lengthOf, type Strip, type Tag } from './aseprite-strips.ts';
import { findTimeline, type Timeline, wholeStrips } from './aseprite-timeline.ts';
import { type Fields, readFields, readList, readNumber, readText } from './fields.ts';
import { sampleOf } from './frame-names.ts';
import { type Layout, type SheetFrame, setPivotInPixels, type Unroll } from './layout.ts';

const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];
/** From 1.1.8 to 1.2.34 and 1.3-beta14, Aseprite moved the tags up past the empty frames that it left out. */
const MOVES_TAGS = /^1\.(1\.([89]|1\d)|2-beta([2-9]|1\d)|2\.([12]?\d|3[0-4])|3-beta(\d|1[0-4]))(?!\d)/;

function readTag(item: unknown): Tag {
  const fields = readFields('A tag', item);
  const name = readText("A tag's name", fields.name);
  return blame(`tag "${name}"`, () => {
    const [from, to] = ['from', 'to'].map((key) => readNumber(key, fields[key]));
    const direction = readText('direction', fields.direction ?? 'forward');
    checkInteger('from', from, 0, 2 ** 31);
    // A tag that was moved, and had only empty frames, ends before it starts.
    checkInteger('to', to, from - 1, 2 ** 31);
    checkChoice('direction', direction, DIRECTIONS);
    return { name, from, to, direction };
  });
}

/** How many of these rising numbers are below `limit`. */
function countBelow(rising: number[], limit: number): number {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function play({ direction }: Tag, frames: SheetFrame[], start = 0, end = frames.length): Unroll {
  return () => {
    const there = frames.slice(start, end);
    if (direction.endsWith('reverse')) there.reverse();
    // The two ends show once per cycle.
    return direction.startsWith('pingpong') ? there.concat(there.slice(1, -1).reverse()) : there;
  };
}

function playOnTimeline(tag: Tag, { frames, places, only }: Timeline): Unroll | string {
  const [start, end] = [countBelow(places, tag.from), countBelow(places, tag.to + 1)];
  if (only && (tag.from < only.from || tag.to > only.to))
    return `The file holds only the tag "${only.name}". Export all frames.`;
  return start < end
    ? play(tag, frames, start, end)
    : 'None of its frames is in the file. They are empty, or were not exported.';
}

const several = (strips: Strip[], fix: string): string =>
  `The file holds several layers or sprites: ${sampleOf(strips.map(({ name }) => name))}. ${fix}`;

function linkTags(tags: Map<string, Tag>, strips: Strip[], timeline: Timeline | undefined): Layout['tags'] {
  const stripsByTag = Map.groupBy(strips, ({ tag }) => tag);
  const overlap = [...tags.values()]
    .sort((a, b) => a.from - b.from)
    .some((tag, index, all) => tag.from <= all[index - 1]?.to);
  const whole = wholeStrips(strips);
  const untold =
    whole.length > 1
      ? several(whole, 'Export one at a time, or use Split Tags.')
      : "The frames' names don't tell which of them it holds. Export with Split Tags, or export all frames without Ignore Empty and with {frame} in their names.";

  function link(tag: Tag): Unroll | string {
    const own = stripsByTag.get(tag) ?? [];
    if (own.length > 1) return several(own, 'Ask for one of those by its name.');
    const [strip] = own;
    // Without Split Tags, a frame in two tags is named after only one of them.
    const isAll =
      strip &&
      (strip.frames.length === lengthOf(tag) || (strip.numbers.length > 0 && (strip.isSplit || !overlap)));
    if (isAll) return play(tag, strip.frames);
    return timeline ? playOnTimeline(tag, timeline) : untold;
  }
  return new Map(Array.from(tags, ([name, tag]) => [name, link(tag)]));
}

/** In pixels of the untrimmed frame. The file counts it from the slice's corner. */
function readKeyPivot(key: Fields): number[] {
  const [bounds, pivot] = ['bounds', 'pivot'].map((name) => readFields(name, key[name]));
  return ['x', 'y'].map(
    (axis) => readNumber(`bounds.${axis}`, bounds[axis]) + readNumber(`pivot.${axis}`, pivot[axis]),
  );
}

/** The first slice that has a pivot gives the frames theirs. A key holds from its frame until the next key. */
function applySlicePivots(slices: unknown[], strips: Strip[], timeline: Timeline | undefined): void {
  const keys = slices
    .map((slice) => readList('keys', readFields('A slice', slice).keys ?? []))
    .map((list) => list.map((key) => readFields("A slice's key", key)))
    .find((list) => list.some((key) => key.pivot))
    ?.map((key) => ({
      start: readNumber("A slice key's frame", key.frame, 0),
      pivot: key.pivot ? blame('slices', () => readKeyPivot(key)) : undefined,
    }))
    .sort((a, b) => a.start - b.start);
  if (!keys) return;
  const starts = keys.map(({ start }) => start);
  const placeOf = new Map(timeline?.frames.map((frame, index) => [frame, timeline.places[index]]));
  for (const { frames, numbers, tag } of strips) {
    frames.forEach((frame, index) => {
      const place = placeOf.get(frame) ?? (tag?.from ?? 0) + (numbers[index] ?? index);
      const pivot = keys[countBelow(starts, place + 1) - 1]?.pivot;
      if (pivot) setPivotInPixels(frame, pivot);
    });
  }
}

/** Gives the frames their pivots, and returns the tags. */
export function readAseprite(frames: SheetFrame[], meta: Fields): Layout['tags'] {
  const listed = readList('frameTags', meta.frameTags ?? []).map(readTag);
  const slices = readList('slices', meta.slices ?? []);
  if (listed.length === 0 && slices.length === 0) return undefined;
  const tags = new Map<string, Tag>();
  for (const tag of listed) if (!tags.has(tag.name)) tags.set(tag.name, tag);
  const strips = findStrips(frames, tags);
  const movesTags = typeof meta.version === 'string' && MOVES_TAGS.test(meta.version);
  const timeline = findTimeline(frames, strips, listed, movesTags);
  applySlicePivots(slices, strips, timeline);
  return linkTags(tags, strips, timeline);
}
