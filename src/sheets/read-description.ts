import { blame } from '../files/blame.ts';
import type { Layout } from './layout.ts';
import { checkLimit, MAX_DESCRIPTION_BYTES, MAX_FRAMES, MAX_IMAGES } from './limits.ts';
import { isJsonSheet, readJson } from './read-json.ts';
import { readStarling } from './read-starling.ts';

/** A file's text or bytes, parsed JSON, or an XML document. */
export type Description = string | ArrayBuffer | ArrayBufferView | object;

const FORMATS =
  'Give JSON from TexturePacker, free-tex-packer or Aseprite, Starling XML, or an image with the option grid.';

function decode(bytes: BufferSource): string {
  checkLimit(bytes.byteLength, MAX_DESCRIPTION_BYTES, 'bytes');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new TypeError(
      'It is not UTF-8 text. Save it as UTF-8, or if it is an image, give the option grid.',
      {
        cause,
      },
    );
  }
}

function readXml(file: string, xml: Document): Layout {
  const fault = xml.querySelector('parsererror');
  if (fault)
    throw new Error(`It is not valid XML (${(fault.querySelector('div') ?? fault).textContent?.trim()}).`);
  const root = xml.documentElement;
  if (root.localName === 'TextureAtlas' && !root.querySelector('sprite')) return readStarling(file, root);
  throw new TypeError(`Its format, XML in <${root.localName}>, is unknown. ${FORMATS}`);
}

function readParsed(file: string, parsed: unknown, text?: string): Layout {
  if (isJsonSheet(parsed)) return readJson(file, parsed, text);
  if ((parsed as Document | null)?.documentElement) return readXml(file, parsed as Document);
  throw new TypeError(`Its format is unknown: it has no "frames" or "textures". ${FORMATS}`);
}

function parse(file: string, untrimmed: string): Layout {
  checkLimit(untrimmed.length, MAX_DESCRIPTION_BYTES, 'characters');
  const text = untrimmed.trim();
  if (/^<(!doctype html|html)/i.test(text)) {
    throw new TypeError('It is a web page, which some servers send for a missing file. Check the path.');
  }
  if (text[0] === '<') {
    if (typeof DOMParser === 'undefined')
      throw new TypeError('XML needs a DOMParser. Export the sheet as JSON.');
    return readXml(file, new DOMParser().parseFromString(text, 'text/xml'));
  }
  if (!text) throw new TypeError(`It is empty. ${FORMATS}`);
  if (text[0] !== '{') {
    throw new TypeError(
      `Its format is unknown: it starts with ${JSON.stringify(text.slice(0, 16))}. ${FORMATS}`,
    );
  }
  return readParsed(
    file,
    blame('It is not valid JSON', () => JSON.parse(text)),
    text,
  );
}

export function readDescription(file: string, description: Description): Layout {
  return blame(file, () => {
    if (typeof description === 'string') return parse(file, description);
    const isBytes = description instanceof ArrayBuffer || ArrayBuffer.isView(description);
    return isBytes ? parse(file, decode(description as BufferSource)) : readParsed(file, description);
  });
}

/** Checks the limits that the files of a multipack share. */
export function checkTotals(layouts: Layout[]): void {
  const images = layouts.flatMap((layout) => layout.images);
  const frames = images.reduce((sum, image) => sum + image.regions.length, 0);
  blame(layouts[0].file, () => {
    checkLimit(Math.max(images.length, layouts.length), MAX_IMAGES, 'images');
    checkLimit(frames, MAX_FRAMES, 'frames');
  });
}
