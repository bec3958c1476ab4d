import { type GLTF, Logger, PlatformIO } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { checkOptionNames, show } from '../../components/ecs/checks.ts';
import { fileLabel } from '../files/blame.ts';
import { fetchFile } from '../files/fetch-file.ts';
import type { Mesh, MeshModel } from '../impostors/read-model.ts';
import { GltfError } from './gltf-error.ts';
import { readMeshes } from './read-meshes.ts';

/** A URL, or the contents of a .glb or .gltf file. */
export type GltfSource = string | URL | Blob | ArrayBuffer | Uint8Array;

export interface GltfOptions {
  /** The files that a .gltf refers to, as from a drop or a file input. They are found by name. */
  files?: Iterable<File>;
}

const READABLE = [
  EXTMeshGPUInstancing,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureTransform,
];

/** Hands the reader the main file under the name '', and the others through `open`. */
class GltfReader extends PlatformIO {
  open: (uri: string) => Promise<Blob>;

  constructor(open: (uri: string) => Promise<Blob>) {
    super();
    this.open = open;
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string, type: 'view' | 'text'): Promise<Uint8Array | string> {
    const file = await this.open(uri);
    return type === 'text' ? file.text() : new Uint8Array(await file.arrayBuffer());
  }

  protected resolve(_base: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return '';
  }
}

function download(url: string | URL): Promise<Response> {
  return fetchFile(url).catch((cause: Error) => {
    throw new GltfError(`${fileLabel(url)}: ${cause.message}`, { cause });
  });
}

/** Reads the default scene as it stands at rest. Decoding textures needs a browser or a worker. */
export async function loadGltf(source: GltfSource, options: GltfOptions = {}): Promise<MeshModel> {
  checkOptionNames('loadGltf', options, ['files']);
  const isUrl = typeof source === 'string' || source instanceof URL;
  if (!isUrl && !(source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source)))
    throw new TypeError(`The glTF is ${show(source)}. Give a URL, a Blob or bytes.`);
  const response = isUrl ? await download(source) : undefined;
  const main = (await response?.blob()) ?? new Blob([source as BlobPart]);
  const files = [...(options.files ?? [])];

  async function open(uri: string): Promise<Blob> {
    if (uri === '') return main;
    const name = uri.split(/[/\\]/).pop() as string;
    // Exporters differ on whether they escape names.
    const file = files.find((given) =>
      [given.name, encodeURI(given.name), encodeURIComponent(given.name)].includes(name),
    );
    if (file) return file;
    if (response) return (await download(new URL(uri, response.url))).blob();
    throw new GltfError(`The glTF refers to "${uri}". Give that file in { files }, or export one .glb.`);
  }

  const meshes = await readFile(new GltfReader(open));
  if (meshes.length === 0) throw new Error("The glTF's scene has no triangles. Export it with its meshes.");
  return { meshes };
}

async function readFile(reader: GltfReader): Promise<Mesh[]> {
  reader.setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(READABLE);
  try {
    const unread = await reader.readAsJSON('');
    checkExtensions(unread.json);
    return await readMeshes(await reader.readJSON(unread));
  } catch (cause) {
    if (cause instanceof GltfError) throw cause;
    throw new Error(
      `The file is damaged or is not glTF 2.0 (${(cause as Error).message}). Export it again.`,
      { cause },
    );
  }
}

/** An extension that a file only uses has, by the standard, a fallback in the file. */
function checkExtensions({ extensionsRequired = [] }: GLTF.IGLTF): void {
  const unreadable = extensionsRequired.filter(
    (name) => !READABLE.some((known) => known.EXTENSION_NAME === name),
  );
  if (unreadable.length === 0) return;
  throw new GltfError(
    `The glTF needs ${unreadable.join(' and ')}, which loadGltf can't read. Export it without.`,
  );
}
