import { WebIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
// @ts-expect-error It has no types.
import { pack } from 'gltfpack';

/** A .glb with its meshes compressed by Google's encoder. */
export async function withDraco(glb: Uint8Array) {
  const io = new WebIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const document = await io.readBinary(glb);
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return io.writeBinary(document);
}

/** The files that gltfpack makes of a .glb, with `output` first. */
export async function withGltfpack(glb: Uint8Array, output: string, ...flags: string[]) {
  const files: File[] = [];
  await pack(['-i', 'given.glb', '-o', output, ...flags], {
    read: () => glb,
    write: (name: string, bytes: Uint8Array<ArrayBuffer>) => files.push(new File([bytes], name)),
  });
  return files.sort((a, b) => +(b.name === output) - +(a.name === output));
}
