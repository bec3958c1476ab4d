import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as bitecs from 'bitecs';
import * as core from 'bitecs-billboards';
import * as gltf from 'bitecs-billboards/gltf';
import * as impostors from 'bitecs-billboards/impostors';
import * as three from 'bitecs-billboards/three';
import { expect, test } from 'vitest';
import { findBrokenLinks } from './links.ts';
import { fileNameOf, listPages, listSamples } from './pages.ts';

const OUTPUT = 'test/output/manual';
const ENTRIES = {
  'bitecs-billboards': core,
  'bitecs-billboards/impostors': impostors,
  'bitecs-billboards/gltf': gltf,
  'bitecs-billboards/three': three,
};

const pages = listPages();
/** examples.test.ts checks the quoted ones against the sandbox. */
const samples = pages.flatMap(listSamples).filter(({ quoted }) => !quoted);
const completeInNode = samples.filter(({ code }) => code.startsWith("import assert from 'node:"));

function createFolder(name: string, files: Record<string, string>) {
  const folder = join(OUTPUT, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  return folder;
}

/** Samples leave their imports out, so every export becomes a global of its own type. */
function declareExports() {
  const exports = Object.entries({ ...ENTRIES, bitecs }).flatMap(([from, entry]) =>
    Object.keys(entry).map((name) => [name, `declare const ${name}: typeof import('${from}').${name};`]),
  );
  return Object.values(Object.fromEntries(exports)).join('\n');
}

test('every sample compiles against the package', () => {
  expect(samples.length).toBeGreaterThan(40);
  const folder = createFolder('types', {
    ...Object.fromEntries(samples.map((sample) => [fileNameOf(sample), sample.code])),
    'exports.d.ts': declareExports(),
    'tsconfig.json': JSON.stringify({
      extends: resolve('tsconfig.json'),
      compilerOptions: { moduleDetection: 'force', noUnusedLocals: false, types: ['node', 'vite/client'] },
      include: ['.', resolve('test/docs/game.d.ts')],
    }),
  });
  const { stdout, status } = spawnSync(`npx tsc -p ${folder}`, { shell: true, encoding: 'utf8' });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test('the manual has complete samples that need no browser', () => {
  expect(completeInNode.length).toBeGreaterThanOrEqual(3);
});

test.each(completeInNode)('the sample at line $line of $page runs in Node', async (sample) => {
  const name = fileNameOf(sample);
  const folder = createFolder(`run-${name}`, { [name]: sample.code });
  await expect(import(resolve(folder, name))).resolves.toBeDefined();
});

test('the manual names everything that the package exports', () => {
  const manual = pages.filter((page) => page !== 'CHANGELOG.md');
  const words = new Set(manual.flatMap((page) => readFileSync(page, 'utf8').split(/\W+/)));
  const exported = Object.values(ENTRIES).flatMap(Object.keys);
  expect(exported.filter((name) => !words.has(name))).toEqual([]);
});

test('the README links to every page', () => {
  const readme = readFileSync('README.md', 'utf8');
  expect(pages.filter((page) => !readme.includes(`](${page})`))).toEqual(['README.md']);
});

test('every link leads to a file and a heading that exist', () => {
  expect(findBrokenLinks('.')).toEqual([]);
});

test('a link to a missing file or heading is found', () => {
  const folder = createFolder('links', {
    'README.md': '# With three.js\n[a](#with-threejs) [b](#gone) ![c](gone.jpg) [d](README.md)',
  });
  expect(findBrokenLinks(folder)).toEqual(['README.md: #gone', 'README.md: gone.jpg']);
});
