import { addSheet, type LoadSheetOptions, loadSheet, type Pixels } from 'bitecs-billboards';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { getFrame, getFrameTable } from '../../../components/resources/frames.ts';
import { createFlatStage, crop, meanOf, noise, plain } from '../../support/flat-stage.ts';
import { shareThatDiffers } from '../../support/stage.ts';
import { art, entry, strip, trimmed } from './descriptions.ts';

function toCanvas({ width, height, data }: Pixels) {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.putImageData(new ImageData(Uint8ClampedArray.from(data), width), 0, 0);
  return canvas;
}

const png = (pixels: Pixels) => toCanvas(pixels).convertToBlob();

/** Answers `fetch` from these files, by path. Returns the paths asked for. */
function serve(files: Record<string, BodyInit | (() => Response)>) {
  const asked: string[] = [];
  vi.stubGlobal('fetch', async (url: string, { signal }: RequestInit) => {
    signal?.throwIfAborted();
    const { href, pathname } = new URL(url, location.href);
    const file = files[decodeURIComponent(pathname)];
    asked.push(decodeURIComponent(pathname));
    const response = typeof file === 'function' ? file() : new Response(file, { status: file ? 200 : 404 });
    return Object.defineProperty(response, 'url', { value: href });
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  return asked;
}

const starling = (...subTextures: string[]) =>
  `<?xml version="1.0"?><TextureAtlas imagePath="star.png">${subTextures.map((each) => `<SubTexture ${each}/>`).join('')}</TextureAtlas>`;

test.each([
  [
    'JSON',
    JSON.stringify({
      frames: { star: entry(98, 63, 30, 27, { rotated: true, ...trimmed(1, 3, 30, 27, 32, 32) }) },
    }),
  ],
  [
    'Starling XML',
    starling(
      'name="star" x="98" y="63" width="27" height="30" rotated="true" frameX="-1" frameY="-3" frameWidth="32" frameHeight="32"',
    ),
  ],
])('%s: a 30×27 frame that lies 27×30 draws upright, at (1, 3) of 32×32', async (_, description) => {
  const upright = noise(30, 27, 1);
  const packed = toCanvas(plain(128, 126, [0, 255, 0, 255]));
  const context = packed.getContext('2d')!;
  context.setTransform(0, 1, -1, 0, 98 + 27, 63);
  context.drawImage(toCanvas(upright), 0, 0);
  serve({ '/art/star.txt': description, '/art/star.png': await packed.convertToBlob() });

  const stage = createFlatStage(32);
  stage.put(0, 0, { frame: (await loadSheet(stage.world, '/art/star.txt')).frame('star'), size: 32 });
  const picture = stage.draw();
  expect(shareThatDiffers(crop(picture, 1, 3, 30, 27), upright.data)).toBe(0);
  expect(meanOf(picture, 1) * 32 * 32).toBeCloseTo(meanOf(upright.data, 1) * 30 * 27);
});

test('a frame 32 wide, trimmed to x = 2 and 20 wide, spans −14..6, and −6..14 mirrored', () => {
  const stage = createFlatStage(32);
  const description = { frames: { a: entry(0, 0, 20, 32, trimmed(2, 0, 20, 32, 32, 32)) } };
  const sheet = addSheet(stage.world, 'a.json', { description, image: plain(20, 32, [255, 0, 0, 255]) });
  const eid = stage.put(0, 0, { frame: sheet.frame('a'), size: 32 });
  const span = (row: string) => [row.indexOf('r') - 16, row.lastIndexOf('r') - 15];
  expect(span(stage.render()[16])).toEqual([-14, 6]);
  stage.Transform.scaleX[eid] = -1;
  expect(span(stage.render()[16])).toEqual([-6, 14]);
});

test('frames that touch in their sheet never bleed, and a destroyed sheet hides its billboards', async () => {
  const stage = createFlatStage(4);
  const url = URL.createObjectURL(await png(art('grg')));
  const sheet = await loadSheet(stage.world, url, { grid: { columns: 3, rows: 1 } });
  stage.put(0, 0, { frame: sheet.frame(1), size: 4 });
  expect(stage.draw()).toEqual(plain(4, 4, [255, 0, 0, 255]).data);
  sheet.destroy();
  expect(meanOf(stage.draw())).toBe(0);
});

test("Starling's animations go by prefix, and a pivot holds for the rest of its animation", () => {
  const { world } = createFlatStage(1);
  const cell = 'x="0" y="0" width="4" height="4"';
  const description = starling(
    `name="run0001" ${cell} pivotX="1" pivotY="4"`,
    `name="idle0000" ${cell}`,
    `name="run0003" ${cell}`,
    `name="run0002" ${cell}`,
  );
  const sheet = addSheet(world, 'a.xml', {
    description: new DOMParser().parseFromString(description, 'text/xml'),
  });
  expect(sheet.animation('run')).toStrictEqual({ frames: [0, 3, 2].map(sheet.frame) });
  expect(getFrame(world, sheet.frame('run0003')).pivot).toEqual([0.25, 0]);
  expect(getFrame(world, sheet.frame('idle0000')).pivot).toEqual([0.5, 0.5]);
});

test("Flash's UTF-16 XML loads", async () => {
  const text = starling('name="é0000" x="0" y="0" width="1" height="1"').replace(
    '?>',
    ' encoding="UTF-16"?>',
  );
  const units = Uint16Array.from(`\ufeff${text}`, (letter) => letter.charCodeAt(0));
  serve({ '/star.xml': units, '/star.png': await png(art('r')) });
  expect((await loadSheet(createFlatStage(1).world, '/star.xml')).animationNames).toEqual(['é']);
});

const svg = (size: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${size}><path d="M0 0h1v1H0" fill="red"/><path d="M1 0h1v1H1" fill="blue"/></svg>`;

test.each([
  'width="4" height="2" viewBox="0 0 2 1"',
  'width="3pt" height="1.5pt" viewBox="0 0 2 1"',
  'width="100%" viewBox="0 0 2 1"',
])('an SVG with %s is a 4×2 image, and clear past its edge', async (size) => {
  const meta = { image: 'a.svg', size: { w: 4, h: 2 } };
  serve({ '/a.json': JSON.stringify({ frames: { a: entry(1, 0, 4, 2) }, meta }), '/a.svg': svg(size) });
  const { world } = createFlatStage(1);
  const { texels } = getFrame(world, (await loadSheet(world, '/a.json')).frame('a'));
  expect([...texels.data]).toEqual([...art('rbb.', 'rbb.').data]);
});

test('an SVG with only a viewBox has that size', async () => {
  const stage = createFlatStage(2);
  const url = URL.createObjectURL(new Blob([svg('viewBox="0 0 2 1"')], { type: 'image/svg+xml' }));
  const sheet = await loadSheet(stage.world, url, { grid: { width: 1, height: 1 } });
  stage.put(0, 0, { frame: sheet.frame(1), size: 2 });
  expect([sheet.frameNames.length, stage.render()]).toEqual([2, ['bb', 'bb']]);
});

test('a premultiplied page keeps every byte, however faint', async () => {
  // Made by pngjs, since a canvas can't hold these texels.
  const file =
    'iVBORw0KGgoAAAANSUhEUgAAAAMAAAABCAYAAAAb4BS0AAAAFUlEQVR4AWPkYGXkqLBmqvA4+bceAA64A9K+piATAAAAAElFTkSuQmCC';
  serve({
    '/a.atlas': 'a.png\npma:true\nglow\nbounds:0,0,3,1',
    '/a.png': Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0)),
  });
  const { world } = createFlatStage(1);
  const { texels } = getFrame(world, (await loadSheet(world, '/a.atlas')).frame('glow'));
  expect([...texels.data]).toEqual([8, 5, 1, 8, 128, 64, 3, 128, 200, 9, 0, 255]);
});

describe('loadSheet', () => {
  const multipack = async () => ({
    '/art/0.json': strip(['a'], { image: '0.png', related_multi_packs: ['1.json'] }),
    '/art/1.json': strip(['b'], { image: '1.png', related_multi_packs: ['0.json'] }),
    '/art/0.png': await png(art('r')),
    '/art/1.png': await png(art('g')),
  });

  test('fetches each file of a multipack once, reports rising progress, and gives the ids of addSheet', async () => {
    const files = await multipack();
    const asked = serve(files);
    const stage = createFlatStage(2);
    const shares: number[] = [];
    const sheet = await loadSheet(stage.world, '/art/0.json?v=3', {
      onProgress: (share) => shares.push(share),
    });
    stage.put(-0.5, 0, { frame: sheet.frame('a'), size: [1, 2] });
    stage.put(0.5, 0, { frame: sheet.frame('b'), size: [1, 2] });
    expect(stage.render()).toEqual(['rg', 'rg']);
    expect(asked.sort()).toEqual(Object.keys(files).sort());
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect([shares.length > 3, shares.at(-1)]).toEqual([true, 1]);
    const description = [files['/art/0.json'], files['/art/1.json']];
    expect(addSheet(createFlatStage(1).world, 'art/0.json', { description }).animation()).toEqual(
      sheet.animation(),
    );
  });

  test.each([
    ['héros #1 100%.png', '/art/héros #1 100%.png'],
    ['images\\a.png', '/art/images/a.png'],
    ['C:\\Users\\artist\\a.png', '/art/a.png'],
    ['/Users/artist/a.png', '/art/a.png'],
    ['../a.png', '/a.png'],
  ])('finds the image %s at %s', async (image, path) => {
    const asked = serve({
      '/art/a.json': strip(['a'], { image, app: 'aseprite' }),
      [path]: await png(art('r')),
    });
    await loadSheet(createFlatStage(1).world, '/art/a.json');
    expect(asked).toEqual(['/art/a.json', path]);
  });

  test('takes inlined and renamed files, as bundlers make them', async () => {
    const stage = createFlatStage(1);
    const url = `data:application/json,${encodeURIComponent(strip(['a']))}`;
    const image = URL.createObjectURL(await png(art('b')));
    await expect(loadSheet(stage.world, url)).rejects.toThrow('Give the option resolve');
    stage.put(0, 0, { frame: (await loadSheet(stage.world, url, { resolve: () => image })).frame('a') });
    expect(stage.render()).toEqual(['b']);
  });

  async function expectRefusal(changes: object, error: string, options?: LoadSheetOptions) {
    serve({ ...(await multipack()), ...changes });
    const { world } = createFlatStage(1);
    await expect(loadSheet(world, '/art/0.json', options)).rejects.toThrow(new RegExp(error));
    expect(getFrameTable(world).byId.size).toBe(1);
  }

  const endless = () =>
    new Response(new ReadableStream({ pull: (out) => out.enqueue(new Uint8Array(2 ** 20)) }));
  const broken = () =>
    new Response(new ReadableStream({ pull: (out) => out.error(new TypeError('network error')) }));
  const svgSheet = (image: string) => ({
    '/art/0.json': strip(['a'], { image: 'a.svg' }),
    '/art/a.svg': image,
  });
  function pngHeader(side: number) {
    const bytes = Uint8Array.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR'.padEnd(33, '\0'), (letter) =>
      letter.charCodeAt(0),
    );
    for (const at of [16, 20]) new DataView(bytes.buffer).setUint32(at, side);
    return bytes;
  }
  const offline = () => {
    throw new TypeError('Failed to fetch');
  };

  test.each([
    ['/art/0.json: The server answered 404', { '/art/0.json': undefined }],
    ['/art/1.json: The server answered 404', { '/art/1.json': undefined }],
    ['/art/1.json: .*/art/1.png: The server answered 404', { '/art/1.png': undefined }],
    ['/art/1.png: It could not be fetched', { '/art/1.png': offline }],
    ['/art/1.png: It is a web page', { '/art/1.png': '<!doctype html>' }],
    ['/art/1.png: The connection broke', { '/art/1.png': broken }],
    ["/art/1.png: The browser can't decode it as an image", { '/art/1.png': '8BPS' }],
    [
      "/art/1.png: The browser can't decode it as a PNG image. It may be damaged",
      { '/art/1.png': pngHeader(8) },
    ],
    // There are no pixels to decode, so only the header can have told.
    ['/art/1.png: It has 268,435,456 pixels', { '/art/1.png': pngHeader(16_384) }],
    ['/art/a.svg: It is not valid XML, at line 1', svgSheet('<svg')],
    ["/art/a.svg: The browser can't draw it", svgSheet('<drawing/>')],
    ['/art/a.svg: It has 400,000,000 pixels', svgSheet(svg('width="20000" height="20000"'))],
    [
      '/art/1.json: frame "c": .* outside the 1×1 px image',
      { '/art/1.json': strip(['b', 'c'], { image: '1.png' }) },
    ],
    ['/art/0.json: It is not valid XML', { '/art/0.json': '<TextureAtlas>' }],
    ['/art/0.json: Its format, XML in <plist>, is unknown', { '/art/0.json': '<plist/>' }],
    [
      '/art/0.json: frame "a": height is missing',
      { '/art/0.json': starling('name="a" x="0" y="0" width="1"') },
    ],
    ['/art/0.json: It has .* bytes or more', { '/art/0.json': endless }],
  ])('refuses with "%s"', (error, changes) => expectRefusal(changes, error));

  test('a sheet whose frames have too many pixels is refused before its image is fetched', async () => {
    const asked = serve({
      '/a.json': JSON.stringify({ frames: Array.from({ length: 17 }, () => entry(0, 0, 4096, 4096)) }),
    });
    await expect(loadSheet(createFlatStage(1).world, '/a.json')).rejects.toThrow('pixels in its frames');
    expect(asked).toEqual(['/a.json']);
  });

  test.each([0, 0.1, 0.5, 1])('an abort at a share of %d rejects with its reason and adds nothing', (at) => {
    const controller = new AbortController();
    const onProgress = (share: number) => share >= at && controller.abort(new Error('Left the level'));
    onProgress(0);
    return expectRefusal({}, '^Left the level$', { signal: controller.signal, onProgress });
  });
});
