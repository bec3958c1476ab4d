import { expect, test } from 'vitest';
import { art } from './descriptions.ts';
import { open } from './open.ts';

const OLD = `
hero.png
size: 2,3
format: RGBA8888
filter: MipMapLinearLinear,Linear
repeat: none
a
  rotate: true
  xy: 0, 0
  size: 3, 2
  orig: 8, 4
  offset: 1, 0
  index: -1
`;
const NEW = 'hero.png\nsize:2,3\nfilter:Linear,Linear\na\nbounds:0,0,3,2\noffsets:1,0,8,4\nrotate:90\n';

test.each([
  ['the old syntax', OLD],
  ['the new syntax', NEW],
  ['a page without a size', OLD.replace('size: 2,3\n', '')],
  ['a header', `version: 2\n${NEW}`],
  ['Windows text', `\ufeff${OLD.replaceAll('\n', '\r\n')}`],
  ['blank lines between frames', NEW.replace('a\nbounds', '\na\nbounds')],
])('%s: a frame is turned back clockwise, and its offset counts from the bottom', (_, text) => {
  const frame = open(text, {}, { image: art('bc', 'gm', 'ry') }).frame('a');
  expect([...frame.texels.data]).toEqual([...art('rgb', 'ymc').data]);
  expect(frame).toMatchObject({ width: 8, height: 4, trim: [1 / 8, 0, 3 / 8, 0.5], nearest: false });
});

test.each([
  ['false', ['rgb', 'ymc']],
  ['180', ['cmy', 'bgr']],
  ['270', ['yr', 'mg', 'cb']],
])('rotate: %s', (rotate, rows) => {
  const { texels } = open(`a.png\na\nbounds:0,0,3,2\nrotate:${rotate}`, {}, { image: art(...rows) }).frame(
    'a',
  );
  expect([...texels.data]).toEqual([...art('rgb', 'ymc').data]);
});

test('each page has its own image, scale and filter, and indices make an animation across them', () => {
  const text = [
    'a.png\nscale:0.5\nfilter:Linear,Nearest\nrun\nindex:10\nbounds:0,0,1,1\nrun\nbounds:0,0,1,1',
    'b.png\nfilter:Nearest,Linear\nrun\nindex:2\nbounds:0,0,1,1\nrun_fast\nindex:0\nbounds:0,0,1,1',
  ].join('\n\n');
  const { sheet, frame, played } = open(text, {}, { images: { 'a.png': art('r'), 'b.png': art('g') } });
  expect([sheet.animationNames, played('run')]).toEqual([
    ['run', 'run_fast'],
    ['run_2', 'run_10'],
  ]);
  expect(frame('run_10')).toMatchObject({
    width: 2,
    nearest: true,
    texels: { data: Uint8Array.of(255, 0, 0, 255) },
  });
  expect(frame('run_2')).toMatchObject({
    width: 1,
    nearest: false,
    texels: { data: Uint8Array.of(0, 255, 0, 255) },
  });
});

test("Spine's origin is the pivot", () => {
  expect(open(`${NEW}origin:2,1`).frame('a').pivot).toEqual([0.25, 0.25]);
});

test('every premultiplied texel is kept as it is, whether the file or the option says so', () => {
  const data = new Uint8Array(256 * 256 * 4);
  for (let alpha = 0; alpha < 256; alpha++) {
    for (let red = 0; red <= alpha; red++) data.set([red, 0, 0, alpha], (alpha * 256 + red) * 4);
  }
  const isKept = (page: string, premultiplied?: boolean) => {
    const image = { width: 256, height: 256, data };
    const { texels } = open(`a.png\n${page}a\nbounds:0,0,256,256`, { premultiplied }, { image }).frame('a');
    return Buffer.compare(texels.data, data) === 0;
  };
  expect([isKept('pma:true\n'), isKept('', true), isKept(''), isKept('pma:true\n', false)]).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test.each([
  ['frame "a": rotate is 45', NEW.replace('90', '45')],
  ['frame "a": bounds is "0,0,3". Give 4 numbers', NEW.replace('0,0,3,2', '0,0,3')],
  ['frame "a": size is missing', OLD.replace('size: 3, 2', '')],
  ['frame "a": index is 0.5', `${NEW}index:0.5`],
  ['frame "a": Its 3×2 px at (0, 0) lie outside the 2×3 px image', NEW.replace('90', '0')],
  ['frame "a": No page comes before it', 'a\nbounds:0,0,1,1'],
  ['page "hero.png": scale is 0', NEW.replace('size', 'scale:0\nsize')],
  ['Line 9 gives bounds a second time', `${NEW}ui:ok\nbounds:0,0,1,1`],
  ['It has no frames', 'hero.png\nfilter:Linear,Linear'],
])('%s', (cause, text) => expect(() => open(text)).toThrow(`art/hero.json: ${cause}`));
