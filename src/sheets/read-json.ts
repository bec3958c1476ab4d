/** TexturePacker's JSON, which free-tex-packer and Aseprite write too: hash, array, and Phaser 3's `textures`. */

import { blame } from '../files/blame.ts';
import {
  type Fields,
  isFields,
  readFields,
  readFlag,
  readList,
  readNumber,
  readScale,
  readText,
  refuse,
} from './fields.ts';
import type { Layout, PackedImage, Rectangle, SheetFrame, Size } from './layout.ts';
import { checkLimit, MAX_FRAMES, MAX_IMAGES } from './limits.ts';
import { namesInFileOrder } from './names-in-file-order.ts';
import { readAseprite } from './read-aseprite.ts';

function readSize(name: string, value: unknown): Size {
  const { w, h } = readFields(name, value);
  return { width: readNumber(`${name}.w`, w, 0), height: readNumber(`${name}.h`, h, 0) };
}

function readPoint(name: string, value: unknown): [x: number, y: number] {
  const { x, y } = readFields(name, value);
  return [readNumber(`${name}.x`, x), readNumber(`${name}.y`, y)];
}

function readRectangle(name: string, value: unknown): Rectangle {
  const [x, y] = readPoint(name, value);
  const { width, height } = readSize(name, value);
  return { x, y, width, height };
}

function readFrame(name: string, entry: Fields, mayBePadded: boolean): SheetFrame {
  if (entry.triangles) {
    throw new RangeError('It is a polygon, which may overlap its neighbours. Export with trim mode "Trim".');
  }
  const { x, y, width, height } = readRectangle('frame', entry.frame);
  const frame: SheetFrame = { name, x, y, width, height, turns: Number(readFlag('rotated', entry.rotated)) };
  if (entry.spriteSourceSize && entry.sourceSize) {
    const kept = readRectangle('spriteSourceSize', entry.spriteSourceSize);
    const whole = readSize('sourceSize', entry.sourceSize);
    frame.trim = { x: kept.x, y: kept.y, width: whole.width, height: whole.height };
    // Aseprite counts its inner padding as part of `frame`.
    const padding = (width - kept.width) / 2;
    if (mayBePadded && padding >= 1 && height - kept.height === padding * 2) {
      Object.assign(frame, kept, { x: x + padding, y: y + padding });
    }
  } else if (readFlag('trimmed', entry.trimmed)) {
    refuse(entry.sourceSize ? 'spriteSourceSize' : 'sourceSize', undefined, 'it for every trimmed frame');
  }
  const pivot = entry.anchor ?? entry.pivot;
  if (pivot) frame.pivot = readPoint(entry.anchor ? 'anchor' : 'pivot', pivot);
  if (entry.duration !== undefined) frame.duration = readNumber('duration', entry.duration, 0) / 1000;
  return frame;
}

/** `about` holds the image's name, size and scale. */
function readImage(about: Fields, entries: unknown, text?: string): PackedImage {
  const app = typeof about.app === 'string' ? about.app : undefined;
  const isAseprite = /aseprite|libresprite/i.test(app ?? '');
  const isHash = isFields(entries);
  const listed = isHash ? Object.keys(entries) : readList('frames', entries);
  checkLimit(listed.length, MAX_FRAMES, 'frames');
  const names = isHash ? namesInFileOrder(listed as string[], text) : undefined;
  const frames = listed.map((item, index) => {
    const name = names?.[index] ?? readText(`frames[${index}].filename`, (item as Fields)?.filename ?? index);
    return blame(`frame "${name}"`, () =>
      readFrame(name, readFields('It', isHash ? entries[name] : item), isAseprite || !app),
    );
  });
  const name = about.image ? readText('image', about.image) : undefined;
  return {
    // Older Aseprites write the whole path on the artist's disk.
    name: isAseprite ? name?.replace(/^\/.*\//, '') : name,
    normalMap: about.normal_map ? readText('normal_map', about.normal_map) : undefined,
    size: about.size ? readSize('size', about.size) : undefined,
    resolution: readScale(about.scale),
    frames,
  };
}

function readTextures(textures: unknown[]): PackedImage[] {
  checkLimit(textures.length, MAX_IMAGES, 'images');
  return textures.map((texture, index) => {
    const about = readFields(`textures[${index}]`, texture);
    return readImage(about, about.frames);
  });
}

export const isJsonSheet = (json: unknown): json is Fields =>
  isFields(json) && (!!json.frames || Array.isArray(json.textures));

/** `text` is what `json` was parsed from, if that is known. */
export function readJson(file: string, json: Fields, text?: string): Layout {
  const meta = readFields('meta', json.meta ?? {});
  const images = json.frames
    ? [readImage(meta, json.frames, text)]
    : readTextures(json.textures as unknown[]);
  const tags = readAseprite(
    images.flatMap((image) => image.frames),
    meta,
  );
  const animations: Layout['animations'] = new Map();
  const readNames = (name: string, list: unknown): string[] =>
    readList(name, list).map((item, index) => readText(`${name}[${index}]`, item));
  for (const [name, list] of Object.entries(readFields('animations', json.animations ?? {}))) {
    animations.set(name, readNames(`animations.${name}`, list));
  }
  return {
    file,
    images,
    animations,
    tags,
    related: readNames('related_multi_packs', meta.related_multi_packs ?? []),
  };
}
