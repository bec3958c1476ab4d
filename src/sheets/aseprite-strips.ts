/** Aseprite exports a strip of frames for each sprite, layer or tag, and names them "hero (hat) #walk 0.aseprite". */

import { SEPARATOR, splitName } from './frame-names.ts';
import type { SheetFrame } from './layout.ts';

/** `from` and `to` count the sprite's timeline. */
export interface Tag {
  name: string;
  from: number;
  to: number;
  direction: string;
}

export interface Strip {
  name: string;
  /** In the order of their numbers, or else of the file. */
  frames: SheetFrame[];
  /** Empty unless each frame has a number of its own. */
  numbers: number[];
  /** The tag that it is named after. */
  tag?: Tag;
  /** Named as Split Tags does it, which exports the whole tag, with any tags inside it. */
  isSplit: boolean;
}

const WORD_STARTS = new RegExp(`^|(?<=${SEPARATOR})`, 'g');
const LONGEST_TAG_NAME = 256;

export const lengthOf = ({ from, to }: Tag): number => to - from + 1;

function tagAtEnd(name: string, tags: Map<string, Tag>): Tag | undefined {
  const end = name.slice(-LONGEST_TAG_NAME);
  return Array.from(end.matchAll(WORD_STARTS), ({ index }) => tags.get(end.slice(index))).find(Boolean);
}

export function findStrips(frames: SheetFrame[], tags: Map<string, Tag>): Strip[] {
  const named = frames.map((frame) => {
    const { title, stem, digits } = splitName(frame.name);
    // A tag of one frame gets no number, so the 1 of "hero #hit1" is the tag's own.
    const tag = title.includes('#') && tags.get(title.slice(title.lastIndexOf('#') + 1));
    const isAlone = tag && lengthOf(tag) === 1;
    return { frame, stem: isAlone ? title : stem, number: isAlone ? NaN : parseInt(digits, 10) };
  });
  return Array.from(
    Map.groupBy(named, ({ stem }) => stem),
    ([name, members]) => {
      const isNumbered =
        new Set(members.map(({ number }) => number).filter(Number.isFinite)).size === members.length;
      if (isNumbered) members.sort((a, b) => a.number - b.number);
      const tag = tagAtEnd(name, tags);
      const isSplit = !!tag && name.endsWith(`#${tag.name}`);
      return {
        name,
        frames: members.map(({ frame }) => frame),
        numbers: isNumbered ? members.map(({ number }) => number) : [],
        // The sprite "walk" may have a tag "walk" among others.
        tag: tag && (isSplit || members.length <= lengthOf(tag)) ? tag : undefined,
        isSplit,
      };
    },
  );
}
