import { expect, test } from 'vitest';
import { createLabelStore, readLabel } from '../../../components/label.ts';
import { layOutText } from '../../../src/text/text-layout.ts';

const FONT = '16px monospace';
const context = new OffscreenCanvas(1, 1).getContext('2d')!;
context.font = FONT;
const defaults = readLabel(createLabelStore(1), 0);

const linesOf = (text: string, maxWidth: number) =>
  layOutText(context, { ...defaults, text, maxWidth }).lines.map((line) => line.text);

/** The lines that the browser makes of the text in an element. */
function cssLinesOf(text: string, maxWidth: number) {
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = `font: ${FONT}; line-height: 50px; white-space: pre-wrap; width: ${maxWidth}px`;
  element.textContent = text;
  const range = document.createRange();
  const lines = Map.groupBy(new Intl.Segmenter().segment(text), ({ index, segment }) => {
    range.setStart(element.firstChild!, index);
    range.setEnd(element.firstChild!, index + segment.length);
    return Math.floor((range.getBoundingClientRect().top - element.getBoundingClientRect().top) / 50);
  });
  element.remove();
  return Array.from(lines.values(), (line) =>
    line
      .map(({ segment }) => segment)
      .join('')
      .replace(/ +$/, ''),
  );
}

test.each([
  'Armour -15 at 12:30',
  'Level\u00a012 of\u00a0 99',
  'A well-known sword (+5%), $1,200.50!',
  'Say "hello" to dragon_slayer.42',
  'zero\u200bwidth and word\u2060joiner',
  '  two  spaces  ',
  '勇者は、「剣」を手に入れた。',
  'ภาษาไทยเขียนติดกัน',
])('"%s" wraps as it does in CSS, at every width', (text) => {
  for (let maxWidth = 25; maxWidth < 250; maxWidth += 9.5) {
    expect(linesOf(text, maxWidth), `${maxWidth} px`).toEqual(cssLinesOf(text, maxWidth));
  }
});

test('a soft hyphen shows only at a break', () => {
  expect(linesOf('Drachen\u00adblut', 90)).toEqual(['Drachen\u00ad-', 'blut']);
  expect(linesOf('Drachen\u00adblut', 900)).toEqual(['Drachen\u00adblut']);
});

test('every kind of line end starts a line', () => {
  expect(linesOf('a\r\nb\rc\u2028d\n\ne', Infinity)).toEqual(['a', 'b', 'c', 'd', '', 'e']);
});
