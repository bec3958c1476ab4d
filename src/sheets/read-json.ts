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
import type { Layout, PackedImage, Rectangle, Region, Size } from './layout.ts';
import { checkLimit, MAX_FRAMES, MAX_IMAGES } from './limits.ts';
import { namesInFileOrder } from './names-in-file-order.ts';
import { applySlicePivots, readTags } from './read-aseprite.ts';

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

function readRegion(name: string, entry: Fields): Region {
  if (entry.triangles) {
    throw new RangeError('It is a polygon, which may overlap its neighbours. Export with trim mode "Trim".');
  }
  const { x, y, width, height } = readRectangle('frame', entry.frame);
  const region: Region = { name, x, y, width, height, rotated: readFlag('rotated', entry.rotated) };
  if (entry.spriteSourceSize && entry.sourceSize) {
    const kept = readRectangle('spriteSourceSize', entry.spriteSourceSize);
    const whole = readSize('sourceSize', entry.sourceSize);
    region.trim = { x: kept.x, y: kept.y, width: whole.width, height: whole.height };
    // Aseprite counts its inner padding as part of `frame`.
    const padding = (width - kept.width) / 2;
    if (padding >= 1 && height - kept.height === padding * 2) {
      Object.assign(region, kept, { x: x + padding, y: y + padding });
    }
  } else if (readFlag('trimmed', entry.trimmed)) {
    refuse(entry.sourceSize ? 'spriteSourceSize' : 'sourceSize', undefined, 'it for every trimmed frame');
  }
  const pivot = entry.anchor ?? entry.pivot;
  if (pivot) region.pivot = readPoint(entry.anchor ? 'anchor' : 'pivot', pivot);
  if (entry.duration !== undefined) region.duration = readNumber('duration', entry.duration, 0) / 1000;
  return region;
}

/** `about` holds the image's name, size and scale. */
function readImage(about: Fields, frames: unknown, text?: string): PackedImage {
  const isHash = isFields(frames);
  const listed = isHash ? Object.keys(frames) : readList('frames', frames);
  checkLimit(listed.length, MAX_FRAMES, 'frames');
  const isCounted = Array.isArray(about.frameTags) && about.frameTags.length > 0;
  const names = isHash ? namesInFileOrder(listed as string[], text, isCounted) : undefined;
  const regions = listed.map((item, index) => {
    const name = names?.[index] ?? readText(`frames[${index}].filename`, (item as Fields)?.filename ?? index);
    return blame(`frame "${name}"`, () => readRegion(name, readFields('It', isHash ? frames[name] : item)));
  });
  const name = about.image ? readText('image', about.image) : undefined;
  return {
    // Older Aseprites write the whole path on the artist's disk.
    name: /aseprite/.test(about.app as string) ? name?.replace(/^\/.*\//, '') : name,
    size: about.size ? readSize('size', about.size) : undefined,
    resolution: readScale(about.scale),
    regions,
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
  const regions = images.flatMap((image) => image.regions);
  applySlicePivots(regions, meta.slices);
  const animations: Layout['animations'] = readTags(regions, meta.frameTags);
  const readNames = (name: string, list: unknown): string[] =>
    readList(name, list).map((item, index) => readText(`${name}[${index}]`, item));
  for (const [name, list] of Object.entries(readFields('animations', json.animations ?? {}))) {
    animations.set(name, readNames(`animations.${name}`, list));
  }
  return {
    file,
    images,
    animations,
    related: readNames('related_multi_packs', meta.related_multi_packs ?? []),
  };
}
