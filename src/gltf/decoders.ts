import type { PlatformIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { GltfError } from './gltf-error.ts';

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];

const notInstalled = (format: string, name: string, cause: unknown): GltfError =>
  new GltfError(
    `It is compressed with ${format}, whose decoder is not installed or did not load. Run npm install ${name}.`,
    { cause },
  );

// Each import is inside a `try`, which tells bundlers that a game may be built without the package.

async function loadDraco(): Promise<unknown> {
  try {
    const { default: draco } = await import('draco3dgltf');
    // In Node, the decoder finds its own WebAssembly. For a page or a worker, the bundler has to ship it.
    if (typeof location === 'undefined') return await draco.createDecoderModule();
    const { dracoWasmUrl } = await import('./draco-wasm.ts');
    return await draco.createDecoderModule({ locateFile: () => dracoWasmUrl });
  } catch (cause) {
    throw notInstalled('Draco', 'draco3dgltf', cause);
  }
}

async function loadMeshopt(): Promise<unknown> {
  try {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    return MeshoptDecoder;
  } catch (cause) {
    throw notInstalled('meshopt', 'meshoptimizer', cause);
  }
}

let draco: unknown;

/** Fetches the decoders for those extensions that are among the `used`. */
export async function addDecoders(io: PlatformIO, used: Set<unknown>): Promise<void> {
  if (used.has(DRACO)) {
    draco ??= await loadDraco();
    io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({ 'draco3d.decoder': draco });
  }
  if (MESHOPT.some((name) => used.has(name)))
    io.registerExtensions([EXTMeshoptCompression]).registerDependencies({
      'meshopt.decoder': await loadMeshopt(),
    });
}
