import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

import { dirname, join, resolve } from 'node:path';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { openSite } from '../browser/open-site.ts';

const FOLDER = 'test/output/docs';
const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const fencesOf = (page: string) =>
  [...readFileSync(page, 'utf8').matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });

const inNode = PAGES.flatMap((page) =>
  fencesOf(page)
    .filter((code) => code.startsWith('import') && code.includes('createWorld()') && !/regl|three/.test(code))
    .map((code, index) => ({ page, number: index + 1, code })),
);

test('the docs have complete examples that need no browser', () => {
  expect(inNode.length).toBeGreaterThanOrEqual(3);
});

test.each(inNode)('example $number of $page runs in Node', async ({ page, number, code }) => {
  const file = resolve(FOLDER, `${page.replace(/\W/g, '-')}-${number}.ts`);
  writeFileSync(file, code);
  await expect(import(file)).resolves.toBeDefined();
});

// Half of the light reaches the second tree.
test.for([
  { host: 'regl', tree: 128, sky: [179 >> 2, 255] },
  { host: 'three', tree: 93, sky: [0, 0] },
])("the README's example for $host draws its tree against the sky", async ({ host, tree, sky }) => {
  const oak = new PNG({ width: 4, height: 4 });
  for (let texel = 0; texel < 16; texel++) oak.data.set([0, 128, 0, 255], texel * 4);
  writeFileSync(join(FOLDER, 'oak.png'), PNG.sync.write(oak));
  writeFileSync(
    join(FOLDER, 'main.ts'),
    fencesOf('README.md').find((code) => code.includes(`from '${host}'`))!,
  );
  writeFileSync(join(FOLDER, 'index.html'), '<canvas></canvas><script type="module" src="main.ts"></script>');

  const site = await openSite(FOLDER);
  onTestFinished(() => site.close());
  const page = await site.browser.newPage();
  await page.goto(site.url);
  async function greenAtMiddleAndCorner() {
    const { data, width, height } = PNG.sync.read(await page.locator('canvas').screenshot());
    return [(height >> 1) * width + (width >> 1), 2 * width + 2].map((pixel) => [
      data[pixel * 4 + 1] >> 2,
      data[pixel * 4 + 2],
    ]);
  }
  await expect.poll(greenAtMiddleAndCorner, { timeout: 60_000 }).toEqual([[tree >> 2, 0], sky]);
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(
    ([, link]) => link,
  );
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
});

test('the docs name everything that the package exports', async () => {
  const text = PAGES.map((page) => readFileSync(page, 'utf8')).join('\n');
  const entries = await Promise.all([
    import('bitecs-billboards'),
    import('bitecs-billboards/impostors'),
    import('bitecs-billboards/gltf'),
    import('bitecs-billboards/three'),
  ]);
  expect(entries.flatMap(Object.keys).filter((name) => !new RegExp(`\\b${name}\\b`).test(text))).toEqual([]);
});
