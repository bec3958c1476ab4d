/** Starling's and Sparrow's XML. */

import { blame } from '../files/blame.ts';
import { readFlag, readNumber, readScale, readText } from './fields.ts';
import { type Layout, type SheetFrame, setPivotInPixels } from './layout.ts';
import { checkLimit, MAX_FRAMES } from './limits.ts';

const numberOf = (element: Element, name: string, fallback?: number, least?: number): number =>
  readNumber(name, element.getAttribute(name) ?? fallback, least);

function readFrame(name: string, element: Element): SheetFrame {
  const [x, y, across, down] = ['x', 'y', 'width', 'height'].map((key) =>
    numberOf(element, key, undefined, 0),
  );
  const rotated = readFlag('rotated', element.getAttribute('rotated'));
  // Unlike the JSON formats, this one lists the size as packed, and the frame's place as seen from the pixels.
  const [width, height] = rotated ? [down, across] : [across, down];
  const trim = {
    x: -numberOf(element, 'frameX', 0),
    y: -numberOf(element, 'frameY', 0),
    width: numberOf(element, 'frameWidth', 0, 0),
    height: numberOf(element, 'frameHeight', 0, 0),
  };
  return {
    name,
    x,
    y,
    width,
    height,
    turns: Number(rotated),
    trim: trim.width && trim.height ? trim : undefined,
  };
}

const readPivot = (element: Element): number[] | undefined =>
  element.hasAttribute('pivotX') || element.hasAttribute('pivotY')
    ? [numberOf(element, 'pivotX', 0), numberOf(element, 'pivotY', 0)]
    : undefined;

/** "walk" for "walk0012". */
function stemOf(name: string): string {
  let end = name.length;
  while (/\d/.test(name.charAt(end - 1))) end--;
  return name.slice(0, end);
}

export function readStarling(file: string, atlas: Element): Layout {
  const elements = atlas.querySelectorAll('SubTexture');
  checkLimit(elements.length, MAX_FRAMES, 'frames');
  // Adobe Animate writes a pivot for only the first frame of an animation.
  const pivots = new Map<string, number[]>();
  const frames = Array.from(elements, (element, index) => {
    const name = readText(`The name of SubTexture ${index + 1}`, element.getAttribute('name'));
    return blame(`frame "${name}"`, () => {
      const frame = readFrame(name, element);
      const stem = stemOf(name);
      const pivot = readPivot(element) ?? pivots.get(stem);
      if (pivot) setPivotInPixels(frame, pivot);
      if (pivot && stem && stem !== name) pivots.set(stem, pivot);
      return frame;
    });
  });
  const [width, height] = ['width', 'height'].map((key) => numberOf(atlas, key, 0, 0));
  const image = {
    name: atlas.getAttribute('imagePath') || undefined,
    size: width && height ? { width, height } : undefined,
    resolution: readScale(atlas.getAttribute('scale')),
    frames,
  };
  return { file, images: [image], animations: new Map(), related: [] };
}
