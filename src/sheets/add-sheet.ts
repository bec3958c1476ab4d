import type { World } from 'bitecs';
import { checkOptionNames } from '../../components/ecs/checks.ts';
import { blame, fileLabel } from '../files/blame.ts';
import { type ImageSource, measureImage } from '../images/read-pixels.ts';
import { checkLayouts } from './check-layouts.ts';
import { cutFrames } from './cut-frames.ts';
import { readFields, refuse } from './fields.ts';
import type { Layout, PackedImage } from './layout.ts';
import { MAX_IMAGE_SIDE } from './limits.ts';
import { type Description, readDescription } from './read-description.ts';
import { type Grid, readGrid } from './read-grid.ts';
import { createSheet, type Sheet } from './sheet.ts';
import { checkSheetOptions, defaultKey, type SheetOptions } from './sheet-options.ts';

/** With neither `image` nor `images`, the frames are white rectangles: all that a server or a test needs. */
export interface SheetData {
  /** A file's text or bytes, parsed JSON, or an XML document. For a multipack, a list of all its descriptions. */
  description?: Description | Description[];
  image?: ImageSource;
  /** A normal map with the layout of `image`. */
  normals?: ImageSource;
  /** For a multipack: by the file names that the descriptions give, its normal maps too. */
  images?: Record<string, ImageSource>;
}

export function addGrid(
  world: World,
  url: string | URL,
  image: ImageSource,
  options: SheetOptions & { grid: Grid },
  normals?: ImageSource,
): Sheet {
  const file = fileLabel(url);
  const layouts = [blame(file, () => readGrid(file, options.grid, measureImage(image, MAX_IMAGE_SIDE)))];
  checkLayouts(layouts);
  const frames = cutFrames(
    layouts,
    () => image,
    options,
    () => normals,
  );
  return createSheet(world, options.key ?? defaultKey(url), layouts, frames);
}

function readAll(file: string, description: SheetData['description']): Layout[] {
  const [first, ...others]: Description[] = Array.isArray(description) ? description : [description];
  if (!first && first !== '') blame(file, () => refuse('description', first, 'it, or the option grid'));
  const layouts = [first, ...others].map((each, index) =>
    readDescription(index ? `${file} (description ${index + 1})` : file, each),
  );
  const { related } = layouts[0];
  if (related.length >= layouts.length) {
    throw new RangeError(
      `${file}: It is a multipack with ${related.join(', ')}. List all their descriptions.`,
    );
  }
  checkLayouts(layouts);
  return layouts;
}

/** Like `loadSheet`, from data that the game has already. `url` is never fetched: it only names the sheet. */
export function addSheet(
  world: World,
  url: string | URL,
  data: SheetData,
  options: SheetOptions = {},
): Sheet {
  checkSheetOptions('addSheet', url, options);
  checkOptionNames("addSheet's data", readFields('data', data), [
    'description',
    'image',
    'normals',
    'images',
  ]);
  const { description, image, normals, images } = data;
  const { grid, key = defaultKey(url) } = options;
  if (grid && description) throw new TypeError('Both a description and a grid are given. Give one.');
  if (grid) return addGrid(world, url, image as ImageSource, { ...options, grid }, normals);

  const layouts = readAll(fileLabel(url), description);
  const isSingle = layouts.length === 1 && layouts[0].images.length === 1;
  const find = (name: string, single?: ImageSource): ImageSource | undefined =>
    images && Object.hasOwn(images, name) ? images[name] : isSingle ? single : undefined;
  function sourceOf({ name = '' }: PackedImage): ImageSource | undefined {
    if (!('image' in data) && !('images' in data)) return undefined;
    const source = find(name, image);
    if (source) return source;
    throw new RangeError(`Its image "${name}" is not given. Put it in images, by that name.`);
  }
  const frames = cutFrames(layouts, sourceOf, options, ({ normalMap = '' }) => find(normalMap, normals));
  return createSheet(world, key, layouts, frames);
}
