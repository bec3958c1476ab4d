import { mkdirSync } from 'node:fs';
import type { Page } from 'playwright';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openSite } from '../browser/open-site.ts';

let site: Awaited<ReturnType<typeof openSite>>;
beforeAll(async () => {
  mkdirSync('test/output/examples', { recursive: true });
  site = await openSite('sandbox/examples');
});
afterAll(() => site?.close());

/** Opens an example on a clock that the test moves. Anything that it logs as an error or a GL warning fails. */
async function open(name: string) {
  const page = await site.browser.newPage({ viewport: { width: 900, height: 700 } });
  const complaints: string[] = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' || /INVALID_/.test(message.text())) complaints.push(message.text());
  });
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.addInitScript(`
    window.requestAnimationFrame = (callback) => { window.nextFrame = callback; };
    window.drawAt = async (seconds) => {
      while (!window.nextFrame) await new Promise((resolve) => setTimeout(resolve));
      const callback = nextFrame;
      nextFrame = undefined;
      callback(seconds * 1000);
      while (!window.nextFrame) await new Promise((resolve) => setTimeout(resolve));
    };`);
  await page.goto(`${site.url}?${name}`, { waitUntil: 'commit' });
  await drawAt(page, 0);
  return page;
}

const drawAt = (page: Page, seconds: number) => page.evaluate(`drawAt(${seconds})`);

/** What the screen shows at these places of the 800 × 400 canvas: r, g, b, y, or a dot for the background. */
async function lettersAt(page: Page, places: number[][], saveAs?: string) {
  const clip = await page.evaluate(() => document.querySelector('canvas')!.getBoundingClientRect().toJSON());
  const png = await page.screenshot({ clip, path: saveAs && `test/output/examples/${saveAs}.png` });
  return page.evaluate(
    async ([bytes, points]) => {
      const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${bytes}`)).blob());
      const context = new OffscreenCanvas(800, 400).getContext('2d')!;
      context.drawImage(picture, 0, 0);
      const colors = points.map(([x, y]) => context.getImageData(x, y, 1, 1).data);
      return colors.map(([r, g, b]) => '.rgybmcw'[+(r > 200) + 2 * +(g > 200) + 4 * +(b > 200)]).join('');
    },
    [png.toString('base64'), places] as const,
  );
}

/** One world unit, 5 in front of a 60° lens, is 69 pixels. */
const at = (x: number, y = 0, centre = 400) => [Math.round(centre + x * 69.3), Math.round(200 - y * 69.3)];
const row = (centre = 400, y = 0) => [-2, 0, 2].map((x) => at(x, y, centre));
const diagonal = [at(-2, -2), at(0), at(2, 2), at(-2)];
const QUARTER = Math.PI / 2;

/** By example: the time, the places, and what they show. */
const EXPECTED: Record<string, [number, number[][], string]> = {
  'own-stores': [QUARTER, diagonal, 'rgb.'],
  // The beam passes in front of the red disc and behind the blue one.
  'three-scene': [0, [at(-2), at(-2, 0.5), at(2), at(1)], 'yrby'],
  'three-objects': [QUARTER, [at(0, -2), at(0), at(0, 2), at(-2)], 'rgb.'],
  'own-regl': [QUARTER, [at(-2), at(0, 1), at(2), at(0)], 'rgb.'],
  'own-webgl2': [0, [...row(), at(0.55)], 'rybg'],
  'split-screen': [0, [...row(200), ...row(600), [400, 50], at(0.85, 0.85, 200)], 'rgbbgry.'],
  // The green disc has come nearer, and grown.
  stereo: [QUARTER, [...row(200), ...row(600), at(1.15, 0, 200), at(-1.15, 0, 600)], 'rgbrgbgg'],
  // Seen from above, discs that face the player are half as tall.
  'shadow-pass': [0, [...row(200), ...row(600), at(0, 0.55, 200), at(0, 0.55, 600)], 'rgbrgbg.'],
  projections: [QUARTER, [...row(200), [200, 61]], 'rgby'],
  'two-worlds': [0, [...row(200), ...row(600), ...row(600, 0.6)], 'rgb...rgb'],
  'context-loss': [0, row(), 'rgb'],
  saving: [0, [...row(), ...row(400, 0.6)], '...rgb'],
  networking: [QUARTER, diagonal, 'rgb.'],
  worker: [QUARTER, [at(-2), at(0, 1), at(2), at(0)], 'rgb.'],
  'clean-up': [QUARTER, row(400, 0.85), 'rgb'],
};

test.for(Object.keys(EXPECTED))('the example %s shows what it should', async (name) => {
  const page = await open(name);
  const [seconds, places, letters] = EXPECTED[name];
  await drawAt(page, seconds);
  // A worker's picture reaches the screen a little after its message.
  await expect.poll(() => lettersAt(page, places, name), { timeout: 10_000 }).toBe(letters);
  expect(await page.locator('nav a').allTextContents()).toEqual(Object.keys(EXPECTED));
});

test('the context-loss example comes back after a click', async () => {
  const page = await open('context-loss');
  await page.evaluate(`{
    const canvas = document.querySelector('canvas');
    canvas.click();
    drawAt(1).then(() => new Promise((resolve) => canvas.addEventListener('webglcontextrestored', resolve)));
  }`);
  await drawAt(page, 2);
  expect(await lettersAt(page, row())).toBe('rgb');
});

test('a hundred levels of the clean-up example leave the heap flat', async () => {
  const page = await open('clean-up');
  const devtools = await page.context().newCDPSession(page);
  async function bytesAfter(levels: number) {
    await page.evaluate(
      `(async () => { for (let level = 0; level < ${levels}; level++) await drawAt(level); })()`,
    );
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
    return usedSize + backingStorageSize;
  }
  const warm = await bytesAfter(30);
  const growth = (await bytesAfter(100)) - warm;
  // One level that was kept would be over a megabyte. Compiled code accounts for the rest.
  expect(growth).toBeLessThan(500_000);
});
