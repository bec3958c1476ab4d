import type { GLTF } from '@gltf-transform/core';
import { decodeText } from '../files/decode-text.ts';
import { refuseWebPage } from '../files/web-page.ts';
import { damaged, GltfError, USE_THREE } from './gltf-error.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Unpacked {
  json: GLTF.IGLTF;
  /** A .glb's own buffer. */
  bin?: Bytes;
}

// The four letters 'glTF' and 'BIN\0', read as numbers.
const GLB = 0x46546c67;
const BIN = 0x004e4942;
const JSON_START = 20;

export const cutShort = (has: number, needs: number): string =>
  `It is cut short, at ${has} of ${needs} bytes. Copy or export it again.`;

const wrongVersion = (version: number): GltfError =>
  new GltfError(`It is glTF ${version}. Export it as glTF 2.0.`);

/** Takes a .glb or a .gltf. The library's own unpacking fetches every side file, and reads on past a cut. */
export function unpack(bytes: Bytes): Unpacked {
  if (bytes.length === 0)
    throw new GltfError('It is empty, or is a folder. Choose the model itself, or export it again.');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const wordAt = (at: number): number | undefined =>
    at + 4 <= bytes.length ? view.getUint32(at, true) : undefined;
  if (wordAt(0) !== GLB) return { json: parse(decodeText(bytes)) };

  const [version = 2, length = JSON_START, jsonLength = 0] = [4, 8, 12].map(wordAt);
  if (version === 1) throw wrongVersion(version);
  if (bytes.length < length) throw new GltfError(cutShort(bytes.length, length));
  const jsonEnd = JSON_START + jsonLength;
  return {
    json: parse(decodeText(bytes.subarray(JSON_START, jsonEnd))),
    bin: wordAt(jsonEnd + 4) === BIN ? bytes.subarray(jsonEnd + 8).subarray(0, wordAt(jsonEnd)) : undefined,
  };
}

function parse(text: string): GLTF.IGLTF {
  refuseWebPage(text);
  if (text.startsWith('version https://git-lfs'))
    throw new GltfError('It is a Git LFS pointer, and not the model. Run git lfs pull.');
  let json: GLTF.IGLTF | undefined;
  try {
    if (/^\s*\{/.test(text)) json = JSON.parse(text);
  } catch (cause) {
    throw damaged('its JSON breaks off or has a typing error', cause);
  }
  if (!json?.asset) throw new GltfError(`It is not a glTF model. Export it as .glb, or ${USE_THREE}.`);
  // Later versions of 2 can be read as 2.0, unless they say otherwise.
  const needed = Number(json.asset.minVersion ?? Math.floor(Number.parseFloat(json.asset.version)));
  if (Number.isNaN(needed)) throw damaged('it has no version');
  if (needed !== 2) throw wrongVersion(needed);
  return { ...json, asset: { version: '2.0' } };
}
