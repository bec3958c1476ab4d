import { checkNumber, checkNumbers, checkPositive, show } from '../../components/ecs/checks.ts';
import { type Bake, checkBake, checkLayout, rowStart, tileSize } from '../../components/resources/bake.ts';
import { blame, fileLabel } from '../files/blame.ts';
import { decodeText } from '../files/decode-text.ts';
import { download } from '../files/download.ts';
import { refuseWebPage } from '../files/web-page.ts';
import { readPixels } from '../images/read-pixels.ts';

export interface BakeFiles {
  /** Three opaque panels side by side: colour, normal, and coverage (red) with depth (green) and thickness (blue). */
  png: Blob;
  json: string;
}

/** A URL or the file. `json` may also be its text. */
export interface BakeSources {
  png: string | URL | Blob;
  json: string | URL | Blob;
}

interface Description extends Omit<Bake, 'color' | 'surface' | 'thickness'> {
  format: string;
  version: number;
  /** Per view, an eighth of the mean sum of a texel's bytes, to tell a damaged PNG or that of another bake. */
  means: number[];
}

const FORMAT = 'bitecs-billboards impostor';
/** Version 1 has no thickness and no flattening. */
const VERSION = 2;
const PANELS = 3;
/** Privacy modes add a little noise to what a canvas reads back. */
const MEAN_TOLERANCE = 0.05;

/**
 * Pairs each byte of the bake with its place in the PNG. No data goes in the PNG's alpha, by which a canvas
 * multiplies the other channels, losing them.
 */
function visitBytes(bake: Bake, visit: (atlas: Uint8Array, at: number, inPng: number) => void): void {
  const { size, color, surface, thickness } = bake;
  for (let texel = 0; texel < size * size; texel++) {
    const inPng = ((size - 1 - Math.floor(texel / size)) * size * PANELS + (texel % size)) * 4;
    for (let channel = 0; channel < 3; channel++) {
      visit(color, texel * 4 + channel, inPng + channel);
      visit(surface, texel * 4 + channel, inPng + size * 4 + channel);
    }
    visit(color, texel * 4 + 3, inPng + size * 8);
    visit(surface, texel * 4 + 3, inPng + size * 8 + 1);
    if (thickness) visit(thickness, texel, inPng + size * 8 + 2);
  }
}

function meansOf(bake: Bake): number[] {
  const { grid, color, surface, thickness } = bake;
  const pixels = tileSize(bake);
  return Array.from({ length: grid * grid }, (_, view) => {
    let sum = 0;
    for (let row = 0; row < pixels; row++) {
      const first = rowStart(bake, view, row);
      for (let at = first; at < first + pixels * 4; at++) sum += color[at] + surface[at];
      for (const byte of thickness?.subarray(first / 4, first / 4 + pixels) ?? []) sum += byte;
    }
    return Math.round((sum / (pixels * pixels * 8)) * 1000) / 1000;
  });
}

export async function saveBake(bake: Bake): Promise<BakeFiles> {
  checkBake(bake);
  const { grid, size, sphere, flattening, bounds, windows, translucent } = bake;
  const image = new ImageData(size * PANELS, size);
  const { data } = image;
  for (let at = 3; at < data.length; at += 4) data[at] = 255;
  visitBytes(bake, (atlas, at, inPng) => (data[inPng] = atlas[at]));
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
  const means = meansOf(bake);
  const description: Description = {
    format: FORMAT,
    version: bake.thickness ? VERSION : 1,
    grid,
    size,
    sphere,
    flattening,
    bounds,
    windows,
    translucent,
    means,
  };
  return { png: await canvas.convertToBlob({ type: 'image/png' }), json: JSON.stringify(description) };
}

export async function loadBake(sources: BakeSources): Promise<Bake> {
  const isText = typeof sources?.json === 'string' && /^\s*\{/.test(sources.json);
  const [png, json] = await Promise.all([
    openFile('png', sources?.png),
    openFile('json', isText ? new Blob([sources.json as string]) : sources?.json),
  ]);
  const text = decodeText(await json.blob.arrayBuffer());
  const { version, grid, size, sphere, flattening, bounds, windows, translucent, means } = blame(
    json.label,
    () => readDescription(text),
  );

  const bitmap = await createImageBitmap(png.blob, { colorSpaceConversion: 'none' }).catch((cause) => {
    throw new Error(`${png.label}: The bake's PNG is damaged or is no image. Save the bake again.`, {
      cause,
    });
  });
  const { width, height } = bitmap;
  const data = width === size * PANELS && height === size ? readPixels(bitmap, width).data : undefined;
  bitmap.close();
  if (!data)
    throw new RangeError(
      `${png.label}: The bake's PNG is ${width}×${height} px, and its JSON needs ${size * PANELS}×${size}. Give the pair that was saved together, not resized.`,
    );

  const [color, surface] = [new Uint8Array(size * size * 4), new Uint8Array(size * size * 4)];
  const bake = {
    grid,
    size,
    sphere,
    bounds,
    windows,
    color,
    surface,
    ...(version > 1 && { flattening, thickness: new Uint8Array(size * size) }),
    ...(translucent === true && { translucent }),
  };
  visitBytes(bake, (atlas, at, inPng) => (atlas[at] = data[inPng]));
  if (meansOf(bake).every((mean, view) => Math.abs(mean - means[view]) <= MEAN_TOLERANCE)) return bake;
  throw new Error(
    `${png.label}: The bake's PNG does not match its JSON: it is damaged, was compressed with loss, or is of another bake. Give the pair that was saved together.`,
  );
}

/** `label` names the file in errors. */
async function openFile(name: string, source: string | URL | Blob): Promise<{ label: string; blob: Blob }> {
  if (source instanceof Blob) return { label: source instanceof File ? source.name : name, blob: source };
  if (typeof source !== 'string' && !(source instanceof URL))
    throw new TypeError(`${name} is ${show(source)}. Give a URL or a Blob.`);
  return { label: fileLabel(source), blob: (await download(source)).blob };
}

function readDescription(text: string): Description {
  refuseWebPage(text);
  let description: Description;
  try {
    description = JSON.parse(text);
  } catch (cause) {
    throw new SyntaxError("The bake's JSON is damaged or is no JSON. Give the file that saveBake made.", {
      cause,
    });
  }
  if (description?.format !== FORMAT)
    throw new TypeError('This JSON is not of a bake. Give the file that saveBake made.');
  const { version, grid, bounds, windows, means } = description;
  if (version > VERSION)
    throw new RangeError(
      `The bake has format version ${version}, and this package reads up to ${VERSION}. Update it, or bake again.`,
    );
  try {
    checkNumber('version', version ?? null, 1);
    checkLayout(description);
    if (version > 1) checkNumber('flattening', description.flattening ?? null, 0.1, 1);
    for (const name of ['min', 'max', 'centre'] as const)
      checkNumbers(`bounds.${name}`, bounds?.[name] ?? null, 3);
    checkPositive('bounds.radius', bounds.radius ?? null);
    for (const name of ['girth', 'halfHeight', 'foot'] as const)
      checkNumber(`bounds.${name}`, bounds[name] ?? null, 0, 1.001);
    checkNumbers('windows', windows ?? null, grid * grid * 4);
    for (let at = 0; at < windows.length; at++) if (at % 4 > 1) checkPositive(`windows[${at}]`, windows[at]);
    checkNumbers('means', means ?? null, grid * grid);
  } catch (cause) {
    throw new RangeError(`The bake's JSON is damaged. ${(cause as Error).message}`, { cause });
  }
  return description;
}
