import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openSite } from '../browser/open-site.ts';
import { listSamples } from './pages.ts';

const FOLDER = 'test/output/readme';
const GREEN = [0, 128, 0];
const [withThree, withRegl] = listSamples('README.md').map(({ code }) => code);
const EXAMPLES = [
  { name: 'three', code: withThree, background: [0, 0, 0] },
  { name: 'regl', code: withRegl, background: [128, 179, 255] },
];
let site: Awaited<ReturnType<typeof openSite>>;

beforeAll(async () => {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const oak = new PNG({ width: 4, height: 4 });
  for (let texel = 0; texel < 16; texel++) oak.data.set([...GREEN, 255], texel * 4);
  writeFileSync(join(FOLDER, 'oak.png'), PNG.sync.write(oak));
  for (const { name, code } of EXAMPLES) {
    writeFileSync(join(FOLDER, `${name}.ts`), code);
    writeFileSync(
      join(FOLDER, `${name}.html`),
      `<canvas></canvas><script type="module" src="${name}.ts"></script>`,
    );
  }
  site = await openSite(FOLDER);
});
afterAll(() => site.close());

test.each(EXAMPLES)("the README's $name example draws its tree", async ({ name, background }) => {
  const page = await site.browser.newPage();
  await page.goto(`${site.url}${name}.html`, { waitUntil: 'commit' });
  async function middleAndCorner() {
    const { data, width, height } = PNG.sync.read(await page.locator('canvas').screenshot());
    const pixels = [(height >> 1) * width + (width >> 1), 2 * width + 2];
    return pixels.flatMap((pixel) => [...data.subarray(pixel * 4, pixel * 4 + 3)]);
  }
  const withinOne = [...GREEN, ...background].map((value) => expect.closeTo(value, -0.5));
  await expect.poll(middleAndCorner, { timeout: 100_000 }).toEqual(withinOne);
  await page.close();
});
