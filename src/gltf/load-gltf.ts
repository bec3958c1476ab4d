import { Logger, WebIO } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { checkOptionNames, show } from '../../components/ecs/checks.ts';
import { blamed, fileLabel } from '../files/blame.ts';
import { download } from '../files/download.ts';
import type { MeshModel } from '../impostors/read-model.ts';
import { buildModel, MeshError } from '../models/build-model.ts';
import { addDecoders } from './decoders.ts';
import { dropUnused } from './drop-unused.ts';
import { findUsed } from './find-used.ts';
import { damaged, GltfError } from './gltf-error.ts';
import { decodeImages } from './read-material.ts';
import { readMeshes } from './read-meshes.ts';
import { type Origin, readBlob, readSideFiles } from './side-files.ts';
import { type Unpacked, unpack } from './unpack.ts';

/** A URL, or the contents of a .glb or .gltf file. */
export type GltfSource = string | URL | Blob | ArrayBuffer | Uint8Array;

export interface GltfOptions {
  /** The files that a .gltf refers to, as from a drop or a file input. They are found by name. */
  files?: Iterable<File>;
}

const EXTENSIONS = [
  EXTMeshGPUInstancing,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRTextureTransform,
];

/** Reads the default scene as it stands at rest. Decoding textures needs a browser or a worker. */
export async function loadGltf(source: GltfSource, options: GltfOptions = {}): Promise<MeshModel> {
  checkOptionNames('loadGltf', options, ['files']);
  const isUrl = typeof source === 'string' || source instanceof URL;
  if (!isUrl && !(source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source)))
    throw new TypeError(`The glTF is ${show(source)}. Give a URL, a Blob or bytes.`);
  const files = [...(options.files ?? [])];
  if (!files.every((file) => typeof file?.name === 'string'))
    throw new TypeError('Some of the files have no name. Give a list of Files.');

  const { blob, url } = isUrl
    ? await download(source)
    : { blob: source instanceof Blob ? source : new Blob([source as BlobPart]), url: undefined };
  try {
    const { json, bin } = unpack(await readBlob(blob));
    return await readModel(json, { files, url, bin });
  } catch (cause) {
    throw blamed(isUrl ? fileLabel(source) : (blob as File).name || 'The glTF', cause);
  }
}

async function readModel(whole: Unpacked['json'], origin: Origin): Promise<MeshModel> {
  try {
    const used = findUsed(whole);
    const json = dropUnused(whole, used);
    const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
    const [resources] = await Promise.all([readSideFiles(json, origin), addDecoders(io, used)]);
    const document = await io.readJSON({ json, resources });
    const model = buildModel(readMeshes(document, await decodeImages(document)));
    if (model.meshes.length > 0) return model;
    throw new GltfError('Its scene has no triangles. Export it with its meshes.');
  } catch (cause) {
    if (cause instanceof GltfError || cause instanceof MeshError) throw cause;
    // What the library says of a broken file is about its own code.
    throw damaged('its contents are not what glTF 2.0 allows', cause);
  }
}
