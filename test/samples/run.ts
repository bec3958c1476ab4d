/** Checks that every sheet in FOLDER/atlas and every image in FOLDER/pngsuite draws as its tool meant it. */

import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { openSite } from '../browser/open-site.ts';

const CONTACT_SHEET = 'test/output/samples.png';
const folder = process.argv[2];

function list(part: string, pattern: RegExp) {
  const names =
    folder && existsSync(join(folder, part)) ? readdirSync(join(folder, part), { recursive: true }) : [];
  const found = names.map(String).filter((name) => pattern.test(name));
  if (found.length > 0) return found.sort().map((name) => `${part}/${name.replaceAll('\\', '/')}`);
  console.error(
    'Usage: npm run test:samples -- FOLDER, where FOLDER holds sheets in atlas/ and images in pngsuite/.',
  );
  process.exit(2);
}

/** Without the browser's decoder: the width, then straight sRGB bytes. */
function decode(file: Buffer) {
  const { width, gamma, depth, data: rounded } = PNG.sync.read(file);
  // Browsers keep the high byte of a 16-bit sample, where pngjs rounds. Gamma would magnify the difference.
  const highBytes = () =>
    Uint8Array.from(PNG.sync.read(file, { skipRescale: true }).data, (word: number) => word >> 8);
  const data = depth === 16 ? highBytes() : rounded;
  const toSrgb = (light: number) => (light < 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
  // Tools write 1/2.2 to mean sRGB.
  const convert = gamma && Math.abs(gamma - 1 / 2.2) > 0.01;
  const bytes = data.map((byte: number, at: number) =>
    convert && at % 4 < 3 ? Math.round(255 * toSrgb((byte / 255) ** (1 / gamma))) : byte,
  );
  return Buffer.concat([Buffer.from(Uint32Array.of(width).buffer), bytes]);
}

const files = [...list('atlas', /\.(json|xml|atlas)$/), ...list('pngsuite', /\.png$/)];
const site = await openSite('test/samples');
let failed = 0;
try {
  const page = await site.browser.newPage({ viewport: { width: 1500, height: 600 } });
  await page.route(`${site.url}files/**`, (route) => {
    const { pathname, search } = new URL(route.request().url());
    const path = join(folder, decodeURIComponent(pathname.slice('/files/'.length)));
    if (!existsSync(path)) return route.fulfill({ status: 404 });
    return route.fulfill(search === '?decoded' ? { body: decode(readFileSync(path)) } : { path });
  });
  await page.goto(site.url);
  await page.waitForFunction('window.check');
  for (const file of files) {
    const result = await page.evaluate(`check(${JSON.stringify(file)})`).then(
      (summary) => `ok    ${file}: ${String(summary)}`,
      (error: Error) => `FAIL  ${file}: ${error.message.split('\n')[0].replace('page.evaluate: ', '')}`,
    );
    if (result.startsWith('FAIL')) failed++;
    console.log(result);
  }
  mkdirSync('test/output', { recursive: true });
  await page.screenshot({ path: CONTACT_SHEET, fullPage: true });
} finally {
  await site.close();
}
console.log(`Contact sheet: ${CONTACT_SHEET}`);
console.log(`${files.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
