import { decodeText } from '../files/decode-text.ts';
import { type PackedImage, packedArea, type Size } from './layout.ts';
import { checkImageSize } from './limits.ts';
import { parseXml } from './parse.ts';

/** Where a drawing gives its size as a share or not at all, browsers make one up. */
function giveSize(svg: Element, stated: Size | undefined): void {
  const isFixed = (side: string): boolean => /^[^%]*\d[^%]*$/.test(svg.getAttribute(side) ?? '');
  const size = stated ?? (svg as SVGSVGElement).viewBox?.baseVal;
  if (isFixed('width') || isFixed('height') || !size?.width) return;
  svg.setAttribute('width', String(size.width));
  svg.setAttribute('height', String(size.height));
}

/** A drawing is clear past its edge, so a frame that starts on it may hang over. */
function sizeWithFrames(drawn: Size, packed: PackedImage | undefined): Size {
  let { width, height } = drawn;
  for (const area of packed?.frames.map(packedArea) ?? []) {
    if (area.x >= drawn.width || area.y >= drawn.height) continue;
    width = Math.max(width, area.x + area.width);
    height = Math.max(height, area.y + area.height);
  }
  return { width, height };
}

/** `createImageBitmap` takes no SVG file. An `<img>` does, and runs none of its scripts. */
export async function drawSvg(file: Blob, packed: PackedImage | undefined): Promise<ImageBitmap> {
  const svg = parseXml(decodeText(await file.arrayBuffer()));
  giveSize(svg, packed?.size);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode().catch((cause: unknown) => {
    throw new TypeError(
      "The browser can't draw it as SVG. Export it as PNG, or if the page has a Content Security Policy, allow data: in img-src.",
      { cause },
    );
  });
  const size = sizeWithFrames(image, packed);
  checkImageSize(size);
  if (!size.width || !size.height)
    throw new RangeError('It has no size. Give the drawing a width and a height.');
  const canvas = new OffscreenCanvas(size.width, size.height);
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(image, 0, 0);
  return canvas.transferToImageBitmap();
}
