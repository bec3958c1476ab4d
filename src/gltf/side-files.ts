import { BufferUtils, GLB_BUFFER, type GLTF } from '@gltf-transform/core';
import { blamed } from '../files/blame.ts';
import { decodeText } from '../files/decode-text.ts';
import { download } from '../files/download.ts';
import { refuseWebPage } from '../files/web-page.ts';
import { NOTHING } from './drop-unused.ts';
import { damaged, GltfError } from './gltf-error.ts';
import { type Bytes, cutShort } from './unpack.ts';

/** Where to look for what a glTF refers to. */
export interface Origin {
  files: File[];
  /** The glTF's own address, if it has one. */
  url?: string;
  /** A .glb's own buffer. */
  bin?: Bytes;
}

/** A File is only a reference to the disk. */
export async function readBlob(blob: Blob): Promise<Bytes> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch (cause) {
    throw new Error(
      'It could not be read: it is a folder, or it has changed or moved since it was chosen. Choose the files themselves, again.',
      { cause },
    );
  }
}

/** Returns the bytes of every buffer and image, by URI. */
export async function readSideFiles(json: GLTF.IGLTF, origin: Origin): Promise<Record<string, Bytes>> {
  const { buffers = [], images = [] } = json;
  const uris = new Set([...buffers, ...images].flatMap(({ uri }) => uri ?? []));
  uris.delete(NOTHING);
  const openers = [...uris].map((uri) => ({ uri, open: openerOf(uri, origin) }));
  const missing = openers.filter(({ open }) => !open).map(({ uri }) => `"${unescaped(uri)}"`);
  if (missing.length > 0)
    throw new GltfError(
      `It refers to ${new Intl.ListFormat('en').format(missing)}. Give the side files themselves (not their folder) in { files }, or export one .glb.`,
    );

  const resources: Record<string, Bytes> = Object.fromEntries([
    [NOTHING, new Uint8Array()],
    [GLB_BUFFER, origin.bin ?? new Uint8Array()],
    ...(await Promise.all(openers.map(async ({ uri, open }) => [uri, await open?.()]))),
  ]);
  for (const { uri = GLB_BUFFER, byteLength } of buffers) {
    const { length } = resources[uri];
    if (length >= byteLength) continue;
    if (uri === GLB_BUFFER || isEmbedded(uri)) throw damaged('some of its data is missing');
    throw new GltfError(`${unescaped(uri)}: ${cutShort(length, byteLength)}`);
  }
  return resources;
}

export const isEmbedded = (uri: string): boolean => uri.startsWith('data:');

function openerOf(uri: string, { files, url }: Origin): (() => Promise<Bytes>) | undefined {
  if (isEmbedded(uri)) return async () => BufferUtils.createBufferFromDataURI(uri);
  const file = findFile(uri, files);
  const address = url && URL.parse(uri, url);
  if (!file && !address) return undefined;
  return async () => {
    try {
      return await (file ? readGiven(file) : readBlob((await download(address as URL)).blob));
    } catch (cause) {
      throw new GltfError((cause as Error).message, { cause });
    }
  };
}

async function readGiven(file: File): Promise<Bytes> {
  try {
    const bytes = await readBlob(file);
    refuseWebPage(decodeText(bytes.subarray(0, 1024)));
    return bytes;
  } catch (cause) {
    throw blamed(file.name, cause);
  }
}

/** Exporters differ on whether they escape names. */
export const unescaped = (uri: string): string =>
  new URLSearchParams(`=${uri.replace(/[&+]/g, encodeURIComponent)}`).get('') as string;

/** From the name back to the outermost folder, as Windows and macOS compare them. */
const stepsOf = (path: string): string[] => path.normalize().toLowerCase().split(/[/\\]/).reverse();

/** Of files with the same name, the one in the same folders. */
function findFile(uri: string, files: File[]): File | undefined {
  const spellings = [uri, unescaped(uri)];
  function likeness(file: File): number {
    const steps = stepsOf(file.webkitRelativePath || file.name);
    const shared = spellings.map((path) =>
      [...stepsOf(path), null].findIndex((step, nth) => step !== steps[nth]),
    );
    return Math.max(...shared) + (spellings.some((path) => path.endsWith(file.name)) ? 0.5 : 0);
  }
  return files.filter((file) => likeness(file) >= 1).sort((a, b) => likeness(b) - likeness(a))[0];
}
