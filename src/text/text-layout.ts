import { LineBreaker } from 'linebreak';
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
const LINE_END = /\r\n|[\n\v\f\r\x85\u2028\u2029]/;
/** Scripts with no spaces between their words, which UAX 14 leaves to a dictionary. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** Keeps smoothed edges, and the rounding of a line to whole texels, inside the image. */
const FRINGE = 1;

/** Lays the text out in the context's font, with room for ink that leaves its line, as accents and italics do. */
export function layOutText(context: Context, values: LabelValues): TextLayout {
  const { text, outline, outlineWidth, padding, align, lineHeight, maxWidth } = values;
  const share = align === 'left' ? 0 : align === 'right' ? 1 : 0.5;
  const lines: Line[] = [];
  let [left, top, right, bottom, y] = [0, 0, 0, 0, 0];
  context.textAlign = 'left';
  for (const paragraph of text.split(LINE_END)) {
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

/** Fills each line as far as it can, as CSS does. A word that is too long sticks out. */
function wrap(context: Context, paragraph: string, maxWidth: number): string[] {
  if (maxWidth === Infinity) return [paragraph];
  /** Spaces at a break take no room, and a soft hyphen shows only there. */
  function lineOf(start: number, end: number): string {
    const line = paragraph.slice(start, end);
    if (line.endsWith('\xad') && end < paragraph.length) return `${line}-`;
    return line.replace(/[ \t\u3000]+$/, '');
  }
  const fits = (line: string): boolean => context.measureText(line).width <= maxWidth;
  const whole = lineOf(0, paragraph.length);
  if (fits(whole)) return [whole];
  const lines: string[] = [];
  let [start, end] = [0, 0];
  for (const next of findBreaks(paragraph)) {
    if (end > start && !fits(lineOf(start, next))) {
      lines.push(lineOf(start, end));
      start = end;
    }
    end = next;
  }
  return [...lines, lineOf(start, end)];
}

/** Where a line may end, in rising order. */
function findBreaks(paragraph: string): number[] {
  const breaks = Array.from(new LineBreaker(paragraph), ({ position }) => position);
  if (!UNSPACED.test(paragraph)) return breaks;
  const words = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(paragraph);
  for (const { index, segment, isWordLike } of words) {
    if (isWordLike && UNSPACED.test(segment[0]) && UNSPACED.test(paragraph.charAt(index - 1)))
      breaks.push(index);
  }
  return breaks.sort((a, b) => a - b);
}
