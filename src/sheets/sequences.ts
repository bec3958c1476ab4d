/** A sequence is the frames whose names differ only in their last number. */

import { type NameParts, SEPARATOR, sampleOf, splitName } from './frame-names.ts';
import type { SheetFrame } from './layout.ts';

/** Adobe Animate puts this many digits straight after a symbol's name, and counts from 0000. */
const ANIMATE_DIGITS = 4;
const STARTS_WITH_NUMBER = new RegExp(String.raw`^${SEPARATOR}*\d`);

export interface Sequences {
  /** Of those that have numbers, in file order. */
  names: string[];
  /** The sequence of that name, or else the frames whose names start with it. There may be none. */
  find: (name: string) => SheetFrame[];
  /** In the order of their numbers where they are one sequence, or else in file order. */
  everyFrame: () => SheetFrame[];
}

/** Numbers sort by value, so "walk2" comes before "walk10". */
function inOrder(frames: SheetFrame[]): SheetFrame[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return frames
    .map((frame) => ({ frame, title: splitName(frame.name).title }))
    .sort((a, b) => compare(a.title, b.title))
    .map(({ frame }) => frame);
}

/** Whether names with one stem are Animate's, where "attack10003" is frame 3 of the symbol "attack1". */
function areSymbols(parts: NameParts[]): boolean {
  const all = new Set(parts.map(({ digits }) => digits));
  const endings = [...new Set(parts.map(({ digits }) => digits.slice(0, -ANIMATE_DIGITS)))];
  const onlyPadded = endings.length === 1 && Number(endings[0]) === 0;
  return (
    !onlyPadded &&
    endings.every((ending) => !ending || all.has(`${ending}0000`)) &&
    !parts.some(({ digits }) => digits.endsWith('9999'))
  );
}

function nameSequences(frames: SheetFrame[]): Map<SheetFrame, string> {
  const names = new Map<SheetFrame, string>();
  const named = frames.map((frame) => ({ frame, ...splitName(frame.name) }));
  for (const [stem, members] of Map.groupBy(named, (each) => each.stem)) {
    const bySymbol = areSymbols(members);
    for (const { frame, title, digits } of members) {
      names.set(frame, bySymbol && digits.length > ANIMATE_DIGITS ? title.slice(0, -ANIMATE_DIGITS) : stem);
    }
  }
  return names;
}

export function findSequences(frames: SheetFrame[]): Sequences {
  const sequenceOf = nameSequences(frames);
  const group = (some: SheetFrame[]): Map<string, SheetFrame[]> =>
    Map.groupBy(some, (frame) => sequenceOf.get(frame) as string);
  const sequences = group(frames);
  const hasNumbers = (name: string): boolean =>
    !!sequences.get(name)?.some((frame) => splitName(frame.name).digits);

  function startingWith(prefix: string): SheetFrame[] {
    const all = frames.filter(({ name }) => name.startsWith(prefix));
    // "walk_" means "walk_1" and not "walk_left_1".
    const numbered = /\d$/.test(prefix)
      ? []
      : all.filter(({ name }) => STARTS_WITH_NUMBER.test(name.slice(prefix.length)));
    const found = numbered.length > 0 ? numbered : all;
    const names = [...group(found).keys()];
    // "door_open" and "frame_1_64x64" are each alone in their sequence, and no animation of their own.
    const areLoose =
      names.length === found.length && names.every((name) => !hasNumbers(name) || /\d/.test(name));
    if (names.length < 2 || areLoose) return found;
    throw new RangeError(
      `"${prefix}" starts the names of several animations: ${sampleOf(names)}. Give one in full.`,
    );
  }

  const isOneSequence =
    sequences.size === 1 && new Set(frames.map(({ name }) => name)).size === frames.length;
  return {
    names: [...sequences.keys()].filter((name) => name && hasNumbers(name)),
    find: (name) => inOrder((name && sequences.get(name)) || startingWith(name)),
    everyFrame: () => (isOneSequence ? inOrder(frames) : frames),
  };
}
