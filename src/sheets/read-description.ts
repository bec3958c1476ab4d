import { blame } from '../files/blame.ts';
import { decodeText } from '../files/decode-text.ts';
import { refuseWebPage } from '../files/web-page.ts';
import type { Layout } from './layout.ts';
import { checkLimit, MAX_DESCRIPTION_BYTES } from './limits.ts';
import { parseJson, parseXml, rootOf } from './parse.ts';
import { isAtlas, readAtlas } from './read-atlas.ts';
import { isJsonSheet, readJson } from './read-json.ts';
import { readStarling } from './read-starling.ts';

/** A file's text or bytes, parsed JSON, or an XML document. */
export type Description = string | ArrayBuffer | ArrayBufferView | object;

const FORMATS =
  'Give JSON from TexturePacker, free-tex-packer or Aseprite, Starling XML, a libGDX or Spine atlas, or an image with the option grid.';

function decode(bytes: ArrayBuffer | ArrayBufferView): string {
  checkLimit(bytes.byteLength, MAX_DESCRIPTION_BYTES, 'bytes');
  const text = decodeText(bytes);
  if (!text.includes('\ufffd') && !text.includes('\0')) return text;
  throw new TypeError('It is not UTF-8 text. Save it as UTF-8, or if it is an image, give the option grid.');
}

function readXml(file: string, root: Element): Layout {
  if (root.localName === 'TextureAtlas' && !root.querySelector('sprite')) return readStarling(file, root);
  throw new TypeError(`Its format, XML in <${root.localName}>, is unknown. ${FORMATS}`);
}

function readParsed(file: string, parsed: unknown, text?: string): Layout {
  if (isJsonSheet(parsed)) return readJson(file, parsed, text);
  if ((parsed as Document | null)?.documentElement) return readXml(file, rootOf(parsed as Document));
  throw new TypeError(`Its format is unknown: it has no "frames" or "textures". ${FORMATS}`);
}

function parse(file: string, text: string): Layout {
  checkLimit(text.length, MAX_DESCRIPTION_BYTES, 'characters');
  refuseWebPage(text);
  const [first] = text.trimStart();
  if (first === '<') return readXml(file, parseXml(text));
  if (first === '{') return readParsed(file, parseJson(text.trim()), text.trim());
  if (isAtlas(text)) return readAtlas(file, text);
  if (text.includes('"frames"')) throw new TypeError('It has other text before its JSON. Remove that.');
  throw new TypeError(`${first ? 'Its format is unknown' : 'It is empty'}. ${FORMATS}`);
}

export function readDescription(file: string, description: Description): Layout {
  return blame(file, () => {
    if (typeof description === 'string') return parse(file, description);
    const isBytes = description instanceof ArrayBuffer || ArrayBuffer.isView(description);
    return isBytes ? parse(file, decode(description)) : readParsed(file, description);
  });
}
