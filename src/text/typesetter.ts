import { checkChoice, checkNumber, checkPositive, checkString, show } from '../../components/ecs/checks.ts';
import type { LabelValues } from '../../components/label.ts';
import { MAX_IMAGE_SIZE } from '../../components/resources/atlas-space.ts';
import type { FrameImage } from '../../components/resources/frames.ts';
import type { Typesetter } from '../../systems/label/labels.ts';
import { toFrameImage } from '../images/frame-image.ts';
import { layOutText } from './text-layout.ts';

export interface LabelTypesetter extends Typesetter {
  /** A canvas ignores a font or colour that it can't parse, and would draw with the last one. */
  checkCss(values: LabelValues): void;
}

const MAX_CHARACTERS = 4096;

export function checkLabel(values: LabelValues): void {
  for (const name of ['text', 'font', 'color', 'outline', 'background'] as const)
    checkString(name, values[name] ?? null);
  if (values.text.length > MAX_CHARACTERS)
    throw new RangeError(`text has ${values.text.length} characters. Give at most ${MAX_CHARACTERS}.`);
  checkNumber('outlineWidth', values.outlineWidth, 0);
  checkNumber('padding', values.padding, 0);
  checkChoice('align', values.align, ['left', 'center', 'right']);
  checkPositive('lineHeight', values.lineHeight);
  if (values.maxWidth !== Infinity) checkPositive('maxWidth', values.maxWidth);
  checkPositive('resolution', values.resolution);
}

export function createTypesetter(): LabelTypesetter {
  const canvas = new OffscreenCanvas(256, 64);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  // A worker has its fonts on its global object.
  const { fonts } = globalThis.document ?? globalThis;
  let loadedFaces: FontFace[] = [];

  /** Asks each face, since Safari fires no `loadingdone`, and no browser does for one that was loaded before it was added. */
  function haveFontsChanged(): boolean {
    const before = loadedFaces;
    loadedFaces = [...fonts].filter((face) => face.status === 'loaded');
    return loadedFaces.length !== before.length || loadedFaces.some((face, nth) => face !== before[nth]);
  }

  /** Only a value that parses gives the same result after two different ones. */
  function parses(property: 'font' | 'fillStyle', value: string, others: string[]): boolean {
    const [first, second] = others.map((other) => {
      context[property] = other;
      context[property] = value;
      return context[property];
    });
    return first === second;
  }

  function checkCss(values: LabelValues): void {
    if (!parses('font', values.font, ['1px serif', '2px serif']))
      throw new RangeError(
        `font is ${show(values.font)}. Give a CSS font with a size, such as "bold 16px serif".`,
      );
    for (const name of ['color', 'outline', 'background'] as const) {
      if (values[name] && !parses('fillStyle', values[name], ['#000', '#fff']))
        throw new RangeError(`${name} is ${show(values[name])}. Give a CSS colour, such as "#fc0".`);
    }
  }

  function draw(given: LabelValues, pixelRatio: number): FrameImage | undefined {
    // Games write scores straight into the store.
    const values = typeof given.text === 'number' ? { ...given, text: String(given.text) } : given;
    try {
      checkLabel(values);
      checkCss(values);
    } catch {
      return undefined;
    }
    const { font, color, outline, outlineWidth, background } = values;
    context.font = font;
    const layout = layOutText(context, values);
    // Text too large for a page loses sharpness, not letters.
    const scale = Math.min(
      pixelRatio * values.resolution,
      (MAX_IMAGE_SIZE - 1) / Math.max(layout.width, layout.height),
    );
    const width = Math.max(Math.ceil(layout.width * scale), 1);
    const height = Math.max(Math.ceil(layout.height * scale), 1);
    const isWasteful = canvas.width * canvas.height > 2 ** 20;
    if (width > canvas.width || isWasteful) canvas.width = width;
    if (height > canvas.height || isWasteful) canvas.height = height;

    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.fillStyle = background;
    if (background && values.text) context.fillRect(0, 0, width, height);
    context.scale(scale, scale);
    Object.assign(context, { font, textAlign: 'left', lineJoin: 'round', lineWidth: outlineWidth * 2 });
    Object.assign(context, { fillStyle: color, strokeStyle: outline });
    // Every outline first, or it would cover the letters of the line above.
    for (const method of ['strokeText', 'fillText'] as const) {
      if (!(method === 'fillText' ? color : outline && outlineWidth)) continue;
      for (const { text, direction, x, y } of layout.lines) {
        context.direction = direction;
        context[method](text, Math.round(x * scale) / scale, Math.round(y * scale) / scale);
      }
    }
    return toFrameImage(context.getImageData(0, 0, width, height), { resolution: scale });
  }

  return { draw, checkCss, haveFontsChanged };
}
