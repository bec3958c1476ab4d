/** The `.atlas` text of libGDX and Spine: a line names a page or a frame, and `key: values` lines follow it. */

import { checkChoice, checkInteger } from '../../components/ecs/checks.ts';
import { blame } from '../files/blame.ts';
import { readFlag, readNumber, readScale, refuse } from './fields.ts';
import { type Layout, type PackedImage, type SheetFrame, setPivotInPixels } from './layout.ts';
import { checkLimit, MAX_FRAMES, MAX_IMAGES } from './limits.ts';

interface Entry {
  name: string;
  /** A blank line comes before each page. */
  followsBlank: boolean;
  fields: Map<string, string>;
}

export const isAtlas = (text: string): boolean => /^[ \t]*(xy|bounds|filter)[ \t]*:/m.test(text);

function readEntries(text: string): Entry[] {
  const entries: Entry[] = [];
  let followsBlank = true;
  for (const [index, untrimmed] of text.split(/\r\n?|\n/).entries()) {
    const line = untrimmed.trim();
    const [, key, values] = /^(\w+)\s*:(?![\\/])(.*)/.exec(line) ?? [];
    // Fields before the first page are a header, which says nothing about the frames.
    const fields = entries.at(-1)?.fields;
    if (fields?.has(key)) {
      throw new TypeError(
        `Line ${index + 1} gives ${key} a second time. A frame's name is missing, or has a colon.`,
      );
    }
    if (key) fields?.set(key, values.trim());
    else if (line) entries.push({ name: line, followsBlank, fields: new Map() });
    if (entries.length > MAX_FRAMES + MAX_IMAGES) checkLimit(entries.length, MAX_FRAMES, 'frames or more');
    followsBlank = !line || entries.length === 0;
  }
  return entries;
}

function readNumbers({ fields }: Entry, key: string, count: number, least?: number): number[] | undefined {
  const values = fields.get(key)?.split(',');
  if (values && values.length !== count) refuse(key, fields.get(key), `${count} numbers with commas between`);
  return values?.map((value) => readNumber(key, value.trim(), least));
}

/** The file counts degrees counter-clockwise. */
function readTurns(rotate = 'false'): number {
  const degrees = /^(true|false)$/i.test(rotate)
    ? 90 * Number(readFlag('rotate', rotate))
    : readNumber('rotate', rotate);
  checkChoice('rotate', degrees, [0, 90, 180, 270, 360]);
  return (4 - degrees / 90) % 4;
}

/** The new syntax has `bounds` for the old `xy` and `size`, and `offsets` for `offset` and `orig`. */
function readFrame(entry: Entry, name: string): SheetFrame {
  const required = (key: string): number[] =>
    readNumbers(entry, key, 2, 0) ?? refuse(key, undefined, 'bounds, or xy and size');
  const [x, y, width, height] = readNumbers(entry, 'bounds', 4, 0) ?? [
    ...required('xy'),
    ...required('size'),
  ];
  const [left, bottom, fullWidth, fullHeight] = readNumbers(entry, 'offsets', 4) ?? [
    ...(readNumbers(entry, 'offset', 2) ?? [0, 0]),
    ...(readNumbers(entry, 'orig', 2) ?? [0, 0]),
  ];
  const frame: SheetFrame = { name, x, y, width, height, turns: readTurns(entry.fields.get('rotate')) };
  // Unlike the other formats, this one measures from the bottom.
  if (fullWidth > 0 && fullHeight > 0) {
    frame.trim = { x: left, y: fullHeight - bottom - height, width: fullWidth, height: fullHeight };
  }
  const origin = readNumbers(entry, 'origin', 2);
  if (origin) setPivotInPixels(frame, [origin[0], (frame.trim ?? frame).height - origin[1]]);
  return frame;
}

function readPage(entry: Entry): PackedImage {
  const { name, fields } = entry;
  const [width, height] = readNumbers(entry, 'size', 2, 0) ?? [];
  // The last filter is the one that enlarges. A page that names none is Nearest.
  const filter = fields.get('filter')?.split(',').at(-1) ?? 'Nearest';
  return {
    name,
    size: width && height ? { width, height } : undefined,
    resolution: readScale(fields.get('scale')),
    filter: /^\s*(mipmap)?nearest/i.test(filter) ? 'nearest' : 'linear',
    premultiplied: readFlag('pma', fields.get('pma')),
    frames: [],
  };
}

export function readAtlas(file: string, text: string): Layout {
  const images: PackedImage[] = [];
  const indexed: { name: string; index: number; frame: SheetFrame }[] = [];

  function addFrame(entry: Entry): void {
    const { name, fields } = entry;
    const page = images.at(-1);
    if (!page) throw new TypeError("No page comes before it. Start the file with the image's name.");
    const index = readNumber('index', fields.get('index') ?? -1);
    checkInteger('index', index, -1, 2 ** 31 - 1);
    // The packer took the index from the end of the file's name.
    const frame = readFrame(entry, index < 0 ? name : `${name}_${index}`);
    page.frames.push(frame);
    if (index >= 0) indexed.push({ name, index, frame });
  }

  for (const entry of readEntries(text)) {
    const isPage = entry.followsBlank && !entry.fields.has('xy') && !entry.fields.has('bounds');
    if (isPage) images.push(blame(`page "${entry.name}"`, () => readPage(entry)));
    else blame(`frame "${entry.name}"`, () => addFrame(entry));
  }
  const animations: Layout['animations'] = new Map();
  for (const [name, members] of Map.groupBy(indexed, (each) => each.name)) {
    animations.set(name, () => members.toSorted((a, b) => a.index - b.index).map(({ frame }) => frame));
  }
  return { file, images, animations, related: [] };
}
