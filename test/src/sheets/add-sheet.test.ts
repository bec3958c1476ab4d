import { addImage, addSheet, findImage, removeImage, type SheetData } from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { getFrame, getFrameTable } from '../../../components/resources/frames.ts';
import { createScene, expectNear } from '../../support/world.ts';
import { art, entry, strip, trimmed } from './descriptions.ts';
import { open } from './open.ts';

const one = (frame: object, meta: object = {}) => ({ frames: { a: frame }, meta });

describe('frames', () => {
  const a = entry(0, 0, 3, 2, { rotated: true, ...trimmed(1, 2, 3, 2, 8, 4), pivot: { x: 0.25, y: 1 } });
  const about = { image: 'hero.png', size: { w: 2, h: 3 }, scale: '0.5' };
  const hash = { frames: { a }, meta: about };
  const FORMS = {
    hash,
    array: { frames: [{ filename: 'a', ...a }], meta: about },
    'Phaser 3': {
      textures: [{ ...about, frames: [{ filename: 'a', ...a, pivot: undefined, anchor: a.pivot }] }],
    },
    text: JSON.stringify(hash),
    'bytes from Windows': Buffer.from(`\ufeff${JSON.stringify(hash, null, 2).replaceAll('\n', '\r\n')}`),
    'UTF-16 from Flash': Buffer.from(`\ufeff${JSON.stringify(hash)}`, 'utf16le'),
    'big-endian UTF-16': Buffer.from(`\ufeff${JSON.stringify(hash)}`, 'utf16le').swap16(),
    'quoted values': JSON.stringify(hash).replace(/:([\d.]+|true)/g, ':"$1"'),
  };

  test.each(Object.entries(FORMS))(
    '%s: rotation, trim, pivot and scale, with or without pixels',
    (_, form) => {
      const drawn = open(form, {}, { image: art('yr', 'mg', 'cb') }).frame('a');
      expect([...drawn.texels.data]).toEqual([...art('rgb', 'ymc').data]);
      for (const frame of [drawn, open(form).frame('a')]) {
        expect(frame).toMatchObject({ id: drawn.id, width: 16, height: 8, pivot: [0.25, 0] });
        expect(frame.trim).toEqual([1 / 8, 0, 3 / 8, 0.5]);
      }
    },
  );

  test('options override the file', () => {
    const frame = open(hash, { pivot: [0, 1], resolution: 2, filter: 'nearest' }).frame('a');
    expect(frame).toMatchObject({ width: 4, height: 2, pivot: [0, 1], nearest: true });
  });

  test('the fractions of a scaled sheet round to whole pixels', () => {
    const scaled = one(entry(0.5, 0, 1.5, 1, trimmed(0.5, 0, 1.5, 1, 2, 1)));
    const frame = open(scaled, {}, { image: art('rg') }).frame('a');
    expect([[...frame.texels.data], frame.trim]).toEqual([[...art('g').data], [0.5, 0, 0.5, 1]]);
  });

  test('pixels outside the untrimmed frame keep their place about the pivot', () => {
    const frame = open(one(entry(0, 0, 10, 4, trimmed(-2, 0, 10, 4, 6, 4)))).frame('a');
    expect([frame.width, frame.pivot]).toEqual([10, [0.5, 0.5]]);
  });

  test("Aseprite's inner padding is left out", () => {
    const padded = one(entry(0, 0, 3, 3, trimmed(0, 0, 1, 1, 1, 1)));
    const frame = open(padded, {}, { image: art('...', '.r.', '...') }).frame('a');
    expect([frame.width, [...frame.texels.data]]).toEqual([1, [255, 0, 0, 255]]);
  });

  test('no other tool is taken to have inner padding', () => {
    const description = one(entry(0, 0, 3, 3, trimmed(0, 0, 1, 1, 1, 1)), { app: 'Inkscape' });
    expect(open(description).frame('a').texels.width).toBe(3);
  });

  test('an empty frame is clear', () => {
    const frame = open(one(entry(0, 0, 0, 0, trimmed(0, 0, 0, 0, 8, 4)))).frame('a');
    expect([frame.width, frame.height, [...frame.texels.data]]).toEqual([8, 4, [0, 0, 0, 0]]);
  });

  test('names that objects inherit are names like any other', () => {
    const { sheet, played } = open(
      strip(['__proto__', 'constructor'], { frameTags: [{ name: '__proto__', from: 0, to: 1 }] }),
    );
    expect(sheet.frame('__proto__')).toBe(sheet.frame(0));
    expect(played('__proto__')).toEqual(['__proto__', 'constructor']);
    expect(() => sheet.frame('toString')).toThrow(
      'art/hero.json: There is no frame "toString". It has "__proto__",',
    );
  });

  test('frames with one name are told apart by number', () => {
    const { sheet } = open({ frames: [0, 1].map((x) => ({ filename: 'walk', ...entry(x, 0, 1, 1) })) });
    expect(new Set(sheet.animation().frames).size).toBe(2);
    expect(() => sheet.frame('walk')).toThrow('2 frames are named "walk"');
  });

  test("a slice's pivot counts from the slice's corner, and holds until the next key", () => {
    const key = (frame: number, x: number) => ({
      frame,
      bounds: { x, y: 2, w: 2, h: 2 },
      pivot: { x: 1, y: 2 },
    });
    const slices = [
      { keys: [{ frame: 0, bounds: { x: 0, y: 0, w: 1, h: 1 } }] },
      { keys: [key(1, 0), key(3, 2)] },
    ];
    const { frame } = open(strip(['a', 'b', 'c', 'd'], { slices }, () => trimmed(0, 0, 1, 1, 4, 4)));
    expectNear(
      [0, 1, 2, 3].flatMap((index) => frame(index).pivot),
      [0.5, 0.5, 0.25, 0, 0.25, 0, 0.75, 0],
    );
  });
});

describe('animations', () => {
  const tagged = (names: string[], direction: string, from = 0, to = names.length - 1) =>
    strip(names, { frameTags: [{ name: 'tag', from, to, direction }] }, (x) => ({ duration: 100 * (x + 1) }));

  test.each([
    ['forward', 'bcd'],
    ['reverse', 'dcb'],
    ['pingpong', 'bcdc'],
    ['pingpong_reverse', 'dcbc'],
  ])('a %s tag plays %s', (direction, order) => {
    const { sheet } = open(tagged(['a', 'b', 'c', 'd', 'e'], direction, 1, 3));
    const indices = order.split('').map((name) => 'abcde'.indexOf(name));
    expect(sheet.animation('tag')).toStrictEqual({
      frames: indices.map(sheet.frame),
      durations: indices.map((index) => (index + 1) / 10),
    });
  });

  test('a ping-pong of one or two frames repeats none', () => {
    expect(open(tagged(['a'], 'pingpong')).played('tag')).toEqual(['a']);
    expect(open(tagged(['a', 'b'], 'pingpong')).played('tag')).toEqual(['a', 'b']);
  });

  test('a ping-pong of three half seconds lasts 2 s, and shows its second frame at 1.6 s', () => {
    const frameTags = [{ name: 'tag', from: 0, to: 2, direction: 'pingpong' }];
    const { sheet } = open(strip(['2', '0', '1'], { frameTags }, () => ({ duration: 500 })));
    const { frames, durations } = sheet.animation('tag');
    expect(durations).toEqual([0.5, 0.5, 0.5, 0.5]);
    expect(frames[Math.floor(1.6 / 0.5)]).toBe(sheet.frame('1'));
  });

  test.each([[['idle', '10', 'a, "3": {', '9']], [['08', '09', '10']]])(
    'tags count %j in file order',
    (names) => expect(open(tagged(names, 'forward')).played('tag')).toEqual(names),
  );

  test('frames named by numbers keep the order of the file, and parsed JSON is put back in order', () => {
    expect(open(strip(['2', '1', '0'])).sheet.frameNames).toEqual(['2', '1', '0']);
    expect(open(JSON.parse(strip(['08', '09', '10']))).sheet.frameNames).toEqual(['08', '09', '10']);
  });

  test('a prefix gathers frames by the value of their numbers', () => {
    const { sheet, played } = open(strip(['walk10', 'idle', 'walk2']));
    expect(played('walk')).toEqual(['walk2', 'walk10']);
    expect(Object.keys(sheet.animation('walk'))).toEqual(['frames']);
    expect(() => sheet.animation('run')).toThrow('art/hero.json: There is no animation "run"');
  });

  test('an animation reaches across a multipack', () => {
    const first = {
      ...JSON.parse(strip(['a'], { image: '0.png', related_multi_packs: ['1.json'] })),
      animations: { go: ['b', 'a', 'b'] },
    };
    const second = strip(['b'], { image: '1.png' });
    const { played, frame } = open([first, second], {}, { images: { '0.png': art('r'), '1.png': art('g') } });
    expect(played('go')).toEqual(['b', 'a', 'b']);
    expect([...frame('b').texels.data]).toEqual([0, 255, 0, 255]);
    expect(() => open(first)).toThrow('It is a multipack with 1.json');
    expect(() => open([first, second], {}, { image: art('r') })).toThrow('Its image "0.png" is not given');
  });
});

describe('grids', () => {
  const image = art('.......', '.rr.gg.', '.......', '.bb.yy.', '.......');

  test.each([
    { width: 2, height: 1 },
    { columns: 2, rows: 2 },
    { width: 2, rows: 2 },
  ])('%j', (size) => {
    const { sheet, frame } = open(undefined, { grid: { ...size, margin: 1, spacing: 1 } }, { image });
    const cells = sheet.frameNames.map((name) => [...frame(name).texels.data]);
    expect(cells).toEqual(['rr', 'gg', 'bb', 'yy'].map((row) => [...art(row).data]));
  });

  test('count leaves the last cells out', () => {
    const { played } = open(undefined, { grid: { columns: 2, rows: 2, count: 3 } }, { image });
    expect(played()).toEqual(['0', '1', '2']);
  });

  test.each([
    [{ width: 2 }, 'grid is incomplete'],
    [{ width: 8, height: 1 }, 'does not fit the 7×5 px image'],
    [{ width: 4, columns: 2, rows: 1 }, 'frame "1": Its 4×5 px at (4, 0) lie outside'],
    [{ columns: 2, rows: 2, count: 5 }, 'grid.count is 5'],
    [{ cols: 2, rows: 2 }, 'grid has no option "cols"'],
  ])('%j is refused', (grid, message) => expect(() => open(undefined, { grid }, { image })).toThrow(message));
});

describe('ids', () => {
  const description = strip(['a', 'b']);

  test('are the same in any order of loading, on any host', () => {
    const { world } = createScene();
    const other = addSheet(world, 'enemies/hero.json', { description });
    const hero = addSheet(world, 'https://cdn.example/art/hero.json?v=2', {
      description: strip(['b', 'c', 'a']),
    });
    expect(hero.frame('a')).toBe(open(description).sheet.frame('a'));
    expect(hero.frame('a')).toBe(findImage(world, '/art/hero.json#a'));
    expect(other.frame('a')).not.toBe(hero.frame('a'));
  });

  test('follow from the key, if one is given', () => {
    const renamed = addSheet(createScene().world, 'hero-8f3a.json', { description }, { key: 'hero' });
    expect(renamed.frame('a')).toBe(open(description, { key: 'hero' }).sheet.frame('a'));
  });

  test('a sheet loaded twice shares its frames until both are destroyed', () => {
    const { world, sheet } = open(description);
    const again = addSheet(world, './art/hero.json', { description });
    const id = sheet.frame('a');
    sheet.destroy();
    sheet.destroy();
    expect(getFrame(world, again.frame('a')).id).toBe(id);
    expect(() => sheet.frame('a')).toThrow('has been destroyed');
    removeImage(world, again.frame('b'));
    again.destroy();
    expect(getFrameTable(world).byId.size).toBe(1);
    expect(addSheet(world, 'art/hero.json', { description }).frame('a')).toBe(id);
  });

  test('loading a sheet again brings back a frame that the game has removed', () => {
    const { world, sheet } = open(description);
    const id = sheet.frame('a');
    removeImage(world, id);
    const again = addSheet(world, 'art/hero.json', { description });
    expect([again.frame('a'), again.frame('b')]).toEqual([id, sheet.frame('b')]);
    expect(getFrame(world, id).id).toBe(id);
    for (const each of [sheet, again]) each.destroy();
    expect(getFrameTable(world).byId.size).toBe(1);
  });

  test('a sheet at another resolution is another sheet', () => {
    const { world } = open(one(entry(0, 0, 1, 1)));
    const description = one(entry(0, 0, 2, 2), { scale: 2 });
    expect(() => addSheet(world, 'art/hero.json', { description })).toThrow('give the option key');
  });

  test('another sheet under the same key is refused', () => {
    const { world } = open(description, {}, { image: art('rg') });
    expect(() => addSheet(world, 'art/hero.json', { description, image: art('rb') })).toThrow(
      'give the option key',
    );
  });
});

describe('a bad sheet names its file and the cause, and leaves the world as it was', () => {
  const size = { w: 8, h: 8 };
  const many = (count: number, frame: object) => ({ frames: Array.from({ length: count }, () => frame) });
  const BAD: [cause: string, description: SheetData['description'], more?: SheetData][] = [
    ['It is empty', ' '],
    ['It is not valid JSON', '{ "frames": '],
    ['It has other text before its JSON', `// Hero\n${strip(['a'])}`],
    ['It is a web page', '<!DOCTYPE html><p>Hello'],
    ['It is not UTF-8 text', Buffer.from(strip(['é']), 'latin1')],
    ['It is not UTF-8 text', Buffer.from(strip(['a']), 'utf16le')],
    ['It is not valid JSON, at line 2. It may be cut short', '{\n"frames" 1'],
    [
      'It is not valid JSON, at line 3. It may be cut short',
      '{\n"meta": {},\n  "frames": \u0007,\n"animations": {} }',
    ],
    ['Its format is unknown. Give', 'GIF89a\u0001'],
    ['Its format is unknown', 'hero.png\nsize: 64,64'],
    ['Its format is unknown', { sprites: [] }],
    ['XML needs a DOMParser', '<TextureAtlas/>'],
    ['It has no frames', { frames: {} }],
    ['frame "a": frame is missing', one({})],
    ['frame "a": frame.w is -1', one(entry(0, 0, -1, 1))],
    ['frame "a": frame.x is "1,5"', one({ frame: { x: '1,5', y: 0, w: 1, h: 1 } })],
    ['frame "a": rotated is 270', one(entry(0, 0, 1, 1, { rotated: 270 }))],
    ['frame "a": sourceSize is missing', one(entry(0, 0, 1, 1, { trimmed: true, sourceSize: undefined }))],
    ['frame "a": It is a polygon', one(entry(0, 0, 1, 1, { triangles: [[0, 1, 2]] }))],
    [
      'frame "a": Its 2×8 px at (0, 1) lie outside the 8×8',
      one(entry(0, 1, 8, 2, { rotated: true }), { size }),
    ],
    ['frame "b": Its 1×1 px at (1, 0) lie outside the 1×1', strip(['a', 'b']), { image: art('r') }],
    ['frame "a": It is 4097×1 px', one(entry(0, 0, 4097, 1))],
    ['strip.png is 4×2 px, but was packed at 2×1', strip(['a', 'b']), { image: art('rrgg', 'rrgg') }],
    ['Its image "strip.png" is not given', strip(['a']), { image: undefined }],
    ['scale is 0', one(entry(0, 0, 1, 1), { scale: 0 })],
    ['tag "t": to is 1', strip(['a'], { frameTags: [{ name: 't', from: 3, to: 1 }] })],
    [
      'tag "t": direction is "up"',
      strip(['a'], { frameTags: [{ name: 't', from: 0, to: 0, direction: 'up' }] }),
    ],
    ['animation "go": There is no frame "z"', { ...one(entry(0, 0, 1, 1)), animations: { go: ['a', 'z'] } }],
    ['The key "/art/hero.json#taken" names an image already', strip(['a', 'b', 'taken'])],
    ['It has 100,001 frames, and the limit is 100,000', many(100_001, entry(0, 0, 1, 1))],
    ['It has 285,212,672 pixels in its frames', many(17, entry(0, 0, 4096, 4096))],
    ['It has 33,554,433 bytes', new Uint8Array(2 ** 25 + 1)],
  ];

  test.each(BAD)('%s', (cause, description, more) => {
    const { world } = createScene();
    addImage(world, art('r'), { key: '/art/hero.json#taken' });
    const { byId, byKey, space } = getFrameTable(world);
    const state = () =>
      structuredClone([[...byId.keys()], [...byKey.keys()], space.pages.map((page) => page?.rows)]);
    const before = state();
    expect(() => addSheet(world, 'art/hero.json', { description, ...more })).toThrow(
      `art/hero.json: ${cause}`,
    );
    expect(state()).toEqual(before);
  });
});

test('a sheet past a limit is refused before any of its pixels are read', () => {
  const unread = (width: number, height: number) => ({
    width,
    height,
    get data(): never {
      throw new Error('The pixels were read');
    },
  });
  const page = (image: string) => ({
    image,
    frames: Array.from({ length: 9 }, () => entry(0, 0, 4096, 4096)),
  });
  const images = { a: unread(4096, 4096), b: unread(4096, 4096) };
  expect(() => open({ textures: [page('a'), page('b')] }, {}, { images })).toThrow(
    '301,989,888 pixels in its frames',
  );
  expect(() => open(undefined, { grid: { columns: 8, rows: 8 } }, { image: unread(20_000, 20_000) })).toThrow(
    '400,000,000 pixels',
  );
});
