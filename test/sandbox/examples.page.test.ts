import { mkdirSync, readFileSync } from 'node:fs';
import type { BrowserContext, Page } from 'playwright';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { EXAMPLES } from '../../sandbox/examples/catalog.ts';
import { expectClearLayout } from './layout.ts';
import { colorAt, difference, share } from './pixels.ts';
import { collectErrors, openSandbox, type Sandbox } from './visit.ts';

let site: Sandbox;
/** Shared, so that each page finds the modules in its cache. */
let context: BrowserContext;
beforeAll(async () => {
  mkdirSync('test/output/examples', { recursive: true });
  site = await openSandbox();
  context = await site.browser.newContext({ viewport: { width: 800, height: 480 } });
});
afterAll(() => site?.close());

/** Opens an example on a clock that the test moves. Anything that it logs as an error or a GL warning fails. */
async function open(name: string) {
  const page = await context.newPage();
  const errors = collectErrors(page);
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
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
  await page.goto(`${site.url}examples?${name}`, { waitUntil: 'commit' });
  await drawAt(page, 0);
  return page;
}

const drawAt = (page: Page, seconds: number) => page.evaluate(`drawAt(${seconds})`);

async function photograph(page: Page, saveAs?: string) {
  const clip = (await page.locator('canvas').boundingBox())!;
  return PNG.sync.read(await page.screenshot({ clip, path: saveAs && `test/output/examples/${saveAs}.png` }));
}

/** What a picture shows at these places: the first letter of a bright colour, or a dot for a dark one. */
const lettersAt = (picture: PNG, places: number[][]) =>
  places
    .map(([across, down]) => colorAt(picture, across, down))
    .map(([r, g, b]) => '.rgybmcw'[+(r > 200) + 2 * +(g > 200) + 4 * +(b > 200)])
    .join('');

/** Where a point shows to a 60° lens at z = 5, whose view has its centre this far across the canvas. */
const at = (x: number, y = 0, z = 0, centre = 0.5) => {
  const scale = 0.5 / Math.tan(Math.PI / 6) / (5 - z);
  return [centre + (x * scale) / 2, 0.5 - y * scale];
};
const row = (centre = 0.5, y = 0) => [-2, 0, 2].map((x) => at(x, y, 0, centre));
const [LEFT, RIGHT] = [0.25, 0.75];
const QUARTER = Math.PI / 2;

/** By example: the time, the places, and what they show. */
const EXPECTED: Record<string, [number, number[][], string]> = {
  // The red balloon is in front of the pole, and the others have followed their seats.
  'three-scene': [0, [at(0), at(1.47, 0, -0.85), at(-1.47, 0, -0.85)], 'rgb'],
  // The green disc has jumped.
  'own-regl': [QUARTER, [at(-2), at(0, 1), at(2), at(0)], 'rgb.'],
  // The red disc covers the middle bar, and another bar covers the green disc.
  'own-webgl2': [0, [at(0), [0.67, 0.5], [0.7, 0.5], [0.33, 0.5]], 'rgyb'],
  // The middle of the wave is at its crest.
  'own-stores': [0, [[0.5, 0.372]], 'r'],
  // The lens has slid, and taken the moon along.
  projections: [QUARTER, [at(0, 1.75, 0, LEFT), at(0, 1.75)], 'y.'],
  // Each player is in its own half, and on the map.
  'split-screen': [0, [at(0, -1, 1, LEFT), at(0, -1, 1, RIGHT), [0.5, 0.172]], 'rgr'],
  // The green disc has come near, so each eye sees it well to one side.
  stereo: [
    QUARTER,
    [at(0.4, 0, 3.5, LEFT), at(-0.4, 0, 3.5, LEFT), at(0.4, 0, 3.5, RIGHT), at(-0.4, 0, 3.5, RIGHT)],
    'g..g',
  ],
  // Below each disc lies its shadow, and between them the floor is bright.
  'shadow-pass': [
    0,
    [...[0.34, 0.5, 0.66].map((x) => [x, 0.41]), ...[0.29, 0.376, 0.46, 0.543, 0.63].map((x) => [x, 0.654])],
    'rgb.w.w.',
  ],
  // The rings have moved on in the game, and lie level as they were saved.
  saving: [
    QUARTER,
    [at(-2, -1.6, 0, LEFT), at(2, 1.6, 0, LEFT), ...row(RIGHT), ...row(RIGHT, 0.6)],
    'rb...rgb',
  ],
  // Before the second packet, the green disc has risen only on the server.
  networking: [
    0.24,
    [at(0, 0.85, 0, LEFT), at(0, -0.3, 0, LEFT), at(0, 0.85, 0, RIGHT), at(0, -0.3, 0, RIGHT)],
    'g..g',
  ],
  // The first level's discs have holes, and the third's have none.
  'clean-up': [2, [at(0)], 'r'],
};

test.for(Object.keys(EXPECTED))(
  'the example %s shows its point, beside its caption and source',
  async (name) => {
    const page = await open(name);
    const [seconds, places, letters] = EXPECTED[name];
    await drawAt(page, seconds);
    expect(lettersAt(await photograph(page, name), places)).toBe(letters);
    expect(await page.locator('#caption').innerText()).toBe(EXAMPLES[name].caption);
    const source = await page.locator('pre').first().textContent();
    expect(source?.trim()).toBe(readFileSync(`sandbox/examples/${name}.ts`, 'utf8').trim());
  },
);

test('the page lists every example, links back, and fits every screen', async () => {
  const page = await open('clean-up');
  expect(Object.keys(EXAMPLES).toSorted()).toEqual(
    [...Object.keys(EXPECTED), 'context-loss', 'worker'].toSorted(),
  );
  expect(await page.locator('#readout a').count()).toBe(Object.keys(EXAMPLES).length);
  expect(await page.getByRole('link', { name: 'Forest' }).getAttribute('href')).toBe('/');
  await expectClearLayout(page);
});

test('the worker example moves while its page draws no frame', async () => {
  const page = await open('worker');
  const isRed = (red: number, green: number) => red > 200 && green < 100;
  let first!: PNG;
  await expect
    .poll(async () => share((first = await photograph(page, 'worker')), isRed), { timeout: 60_000 })
    .toBeGreaterThan(0.01);
  await expect
    .poll(async () => difference(first, await photograph(page)), { timeout: 60_000 })
    .toBeGreaterThan(0.05);
});

test('the context-loss example comes back after a click, and says so', async () => {
  const page = await open('context-loss');
  await drawAt(page, 0);
  const before = await photograph(page, 'context-loss');
  await page.evaluate(`{
    const canvas = document.querySelector('canvas');
    canvas.click();
    drawAt(1).then(() => new Promise((resolve) => canvas.addEventListener('webglcontextrestored', resolve)));
  }`);
  await drawAt(page, 2);
  // Only the sign is another.
  const change = difference(before, await photograph(page));
  expect(change).toBeGreaterThan(0.003);
  expect(change).toBeLessThan(0.04);
});

test('a hundred levels of the clean-up example leave the heap flat', async () => {
  const page = await open('clean-up');
  const devtools = await page.context().newCDPSession(page);
  async function bytesAfter(levels: number) {
    await page.evaluate(
      `(async () => { for (let level = 0; level < ${levels}; level++) await drawAt((window.seconds = (window.seconds ?? 0) + 1)); })()`,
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
