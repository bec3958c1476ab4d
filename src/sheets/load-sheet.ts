import type { World } from 'bitecs';
import { getState } from '../../components/ecs/world-state.ts';
import { blamed, fileLabel } from '../files/blame.ts';
import { addGrid } from './add-sheet.ts';
import { checkLayouts } from './check-layouts.ts';
import { cutFrames } from './cut-frames.ts';
import { decodeImage } from './decode-image.ts';
import { downloadUpTo } from './download-up-to.ts';
import { refuse } from './fields.ts';
import type { Layout, PackedImage } from './layout.ts';
import { MAX_DESCRIPTION_BYTES, MAX_IMAGE_BYTES } from './limits.ts';
import { readDescription } from './read-description.ts';
import { createSheet, type Sheet } from './sheet.ts';
import { checkSheetOptions, defaultKey, type SheetOptions } from './sheet-options.ts';

export interface LoadSheetOptions extends SheetOptions {
  signal?: AbortSignal;
  /** Called with a share that rises to 1. */
  onProgress?: (share: number) => void;
  /** The URL of a file that the description names, for bundlers that rename files. By default it lies beside it. */
  resolve?: (name: string) => string | URL | undefined;
}

/** One call of `loadSheet`. */
interface Loading {
  signal: AbortSignal;
  resolve: LoadSheetOptions['resolve'];
  report: (share: number) => void;
  bitmaps: ImageBitmap[];
}

/** Descriptions are small, and until they are read, the number of images is unknown. */
const DESCRIPTIONS_SHARE = 0.1;
const IMAGES_SHARE = 0.85;

/** A description holds names on the artist's disk, not URLs. */
function locate({ resolve }: Loading, base: string, name: string): string {
  const resolved = resolve?.(name);
  if (resolved) return String(resolved);
  if (name.startsWith('data:')) return name;
  const path = name.replace(/^[a-z]:.*[\\/]/i, '').replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent);
  if (URL.canParse(path, base)) return new URL(path, base).href;
  throw new TypeError(`${fileLabel(base)}: "${name}" can't be found from here. Give the option resolve.`);
}

/** For a description that names no image. */
const pngBeside = (url: string): string =>
  `${new URL(url).pathname.replace(/^.*\//, '').replace(/\.\w+$/, '')}.png`;

const withoutQuery = (url: string): string => url.split(/[?#]/)[0];

/** Follows a multipack's files, which name each other. Returns each one's layout with its URL. */
async function loadLayouts(loading: Loading, url: string | URL): Promise<Map<Layout, string>> {
  const layouts = new Map<Layout, string>();
  const pending = new Set([String(url)]);
  const seen = new Set<string>();
  let bytesLeft = MAX_DESCRIPTION_BYTES;
  for (const next of pending) {
    if (seen.has(withoutQuery(next))) continue;
    const { url: base, blob } = await downloadUpTo(next, bytesLeft, loading.signal);
    if (seen.has(withoutQuery(base))) continue;
    seen.add(withoutQuery(base));
    bytesLeft -= blob.size;
    const layout = readDescription(fileLabel(next), await blob.arrayBuffer());
    layouts.set(layout, base);
    checkLayouts([...layouts.keys()]);
    for (const name of layout.related) pending.add(locate(loading, base, name));
  }
  return layouts;
}

async function loadImage(
  loading: Loading,
  url: string | URL,
  report: Loading['report'],
  packed?: PackedImage,
): Promise<ImageBitmap> {
  const file = await downloadUpTo(url, MAX_IMAGE_BYTES, loading.signal, report);
  const bitmap = await decodeImage(file, packed).catch((cause: unknown) => {
    throw blamed(fileLabel(url), cause);
  });
  loading.bitmaps.push(bitmap);
  return bitmap;
}

async function loadImages(
  loading: Loading,
  layouts: Map<Layout, string>,
): Promise<Map<PackedImage, ImageBitmap>> {
  const wanted = [...layouts].flatMap(([{ file, images }, base]) =>
    images.map((image) => ({ file, image, url: locate(loading, base, image.name ?? pngBeside(base)) })),
  );
  const shares = wanted.map(() => 0);
  const loads = wanted.map(async ({ file, image, url }, index) => {
    const bitmap = await loadImage(
      loading,
      url,
      (share) => {
        shares[index] = share;
        loading.report(DESCRIPTIONS_SHARE + (IMAGES_SHARE * shares.reduce((a, b) => a + b)) / shares.length);
      },
      image,
    ).catch((cause: unknown) => {
      throw blamed(file, cause);
    });
    return [image, bitmap] as const;
  });
  return new Map(await Promise.all(loads));
}

/** A game that lights nothing needn't ship them, so one that is missing is only warned of. */
async function loadNormalMaps(
  loading: Loading,
  layouts: Map<Layout, string>,
): Promise<Map<PackedImage, ImageBitmap>> {
  const maps = new Map<PackedImage, ImageBitmap>();
  async function load(image: PackedImage, name: string, base: string): Promise<void> {
    try {
      const url = locate(loading, base, name);
      // A `resolve` that knows only one image gives that for every name.
      if (url !== locate(loading, base, image.name ?? pngBeside(base)))
        maps.set(image, await loadImage(loading, url, () => {}, image));
    } catch (error) {
      if (!loading.signal.aborted)
        console.warn(`${fileLabel(base)} is lit without its normal map. ${String(error)}`);
    }
  }
  const loads = [...layouts].flatMap(([{ images }, base]) =>
    images.flatMap((image) => (image.normalMap ? [load(image, image.normalMap, base)] : [])),
  );
  await Promise.all(loads);
  return maps;
}

/** Returns the step that adds the sheet, so that nothing can fail or be aborted after it. */
async function prepare(
  world: World,
  loading: Loading,
  url: string | URL,
  options: SheetOptions,
): Promise<() => Sheet> {
  const { grid, key = defaultKey(url) } = options;
  if (grid) {
    const bitmap = await loadImage(loading, url, (share) => loading.report(share * IMAGES_SHARE));
    return () => addGrid(world, url, bitmap, { ...options, grid });
  }
  const found = await loadLayouts(loading, url);
  loading.report(DESCRIPTIONS_SHARE);
  const [bitmaps, normalMaps] = await Promise.all([
    loadImages(loading, found),
    loadNormalMaps(loading, found),
  ]);
  const layouts = [...found.keys()];
  const frames = cutFrames(
    layouts,
    (image) => bitmaps.get(image),
    options,
    (image) => normalMaps.get(image),
  );
  return () => createSheet(world, key, layouts, frames);
}

/** Fetches a sprite sheet and adds its frames. If it fails or is aborted, the world stays as it was. */
export async function loadSheet(
  world: World,
  url: string | URL,
  options: LoadSheetOptions = {},
): Promise<Sheet> {
  getState(world);
  checkSheetOptions('loadSheet', url, options, ['signal', 'onProgress', 'resolve']);
  const { signal, onProgress, resolve } = options;
  for (const [name, value] of Object.entries({ onProgress, resolve })) {
    if (value !== undefined && typeof value !== 'function') refuse(name, value, 'a function');
  }
  // One failure ends the other downloads.
  const ended = new AbortController();
  const loading: Loading = {
    signal: AbortSignal.any(signal ? [signal, ended.signal] : [ended.signal]),
    resolve,
    report: (share) => loading.signal.aborted || onProgress?.(share),
    bitmaps: [],
  };
  try {
    const add = await prepare(world, loading, url, options);
    loading.report(1);
    signal?.throwIfAborted();
    return add();
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    ended.abort();
    for (const bitmap of loading.bitmaps) bitmap.close();
  }
}
