import type { LabelValues } from '../../components/label.ts';

interface Line {
  text: string;
  direction: 'ltr' | 'rtl';
  /** The left end of the baseline. */
  x: number;
  y: number;
}

/** CSS pixels, from the top left. */
interface TextLayout {
  lines: Line[];
  width: number;
  height: number;
}

type Context = OffscreenCanvasRenderingContext2D;

/** A paragraph runs the way of its first letter or direction mark. These are Unicode's right-to-left blocks. */
const RIGHT_TO_LEFT =
  /^[^\p{L}\u200e]*(?=[\p{L}\u200f])[\u200f\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Keeps smoothed edges, and the rounding of a line to whole texels, inside the image. */
const FRINGE = 1;

/** Lays the text out in the context's font, with room for ink that leaves its line, as accents and italics do. */
export function layOutText(context: Context, values: LabelValues): TextLayout {
  const { text, outline, outlineWidth, padding, align, lineHeight, maxWidth } = values;
  const share = align === 'left' ? 0 : align === 'right' ? 1 : 0.5;
  const lines: Line[] = [];
  let [left, top, right, bottom, y] = [0, 0, 0, 0, 0];
  context.textAlign = 'left';
  for (const paragraph of text.split(/\r\n?|\n/)) {
    const direction = RIGHT_TO_LEFT.test(paragraph) ? 'rtl' : 'ltr';
    context.direction = direction;
    for (const line of wrap(context, paragraph, maxWidth)) {
      const metrics = context.measureText(line);
      const x = -metrics.width * share;
      lines.push({ text: line, direction, x, y });
      left = Math.min(left, x, x - metrics.actualBoundingBoxLeft);
      right = Math.max(right, x + metrics.width, x + metrics.actualBoundingBoxRight);
      top = Math.min(top, y - metrics.fontBoundingBoxAscent, y - metrics.actualBoundingBoxAscent);
      bottom = Math.max(bottom, y + metrics.fontBoundingBoxDescent, y + metrics.actualBoundingBoxDescent);
      y += (metrics.fontBoundingBoxAscent + metrics.fontBoundingBoxDescent) * lineHeight;
    }
  }
  const margin = padding + (outline ? outlineWidth : 0) + FRINGE;
  for (const line of lines) {
    line.x += margin - left;
    line.y += margin - top;
  }
  return { lines, width: right - left + 2 * margin, height: bottom - top + 2 * margin };
}

/** Breaks before words, which the segmenter also finds in scripts that have no spaces. */
function wrap(context: Context, paragraph: string, maxWidth: number): string[] {
  if (maxWidth === Infinity) return [paragraph];
  const pieces = [''];
  for (const { segment, isWordLike } of new Intl.Segmenter(undefined, { granularity: 'word' }).segment(
    paragraph,
  )) {
    const last = pieces[pieces.length - 1];
    const mayBreak = /\s$/.test(last) || (isWordLike && !/[\p{Ps}\p{Pi}\p{Sc}"']$/u.test(last));
    if (mayBreak && last.trim() && segment.trim()) pieces.push(segment);
    else pieces[pieces.length - 1] += segment;
  }
  const lines = [pieces[0]];
  for (const piece of pieces.slice(1)) {
    const longer = lines[lines.length - 1] + piece;
    if (context.measureText(longer.trimEnd()).width > maxWidth) lines.push(piece);
    else lines[lines.length - 1] = longer;
  }
  return lines.map((line) => line.trimEnd());
}
