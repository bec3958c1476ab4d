import { deepEqual, equal } from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBrokenLinks } from '../docs/links.ts';
import { run } from './command.ts';
import { checkCompressedModels } from './compressed-models.ts';
import { checkDrawing } from './draw.ts';
import { createApp, manifest, pack, publishToGit } from './install.ts';
import { weighCore, weighDownloads } from './weigh.ts';

const ENTRIES = Object.keys(manifest.exports).map((path) => manifest.name + path.slice(1));
const OPTIONAL_PEERS = Object.keys(manifest.peerDependenciesMeta);
const MATRIX = '0 0 -2 0 0 4 0 0 1 0 0 0 1 2 3 1';

/** One failure doesn't hide the others. */
async function check(name: string, action: () => Promise<string | void>) {
  try {
    const remark = await action();
    console.log(`ok    ${name}${remark ? `: ${remark}` : ''}`);
  } catch (error) {
    console.error(`FAIL  ${name}\n${(error as Error).message}`);
    process.exitCode = 1;
  }
}

async function tool(...args: string[]) {
  await run('.', 'npx', '--no', '--', ...args);
}

async function checkApp(from: string, app: string, entries: string[]) {
  await check(`${from}: Node computes a matrix`, async () =>
    equal(await run(app, 'node', 'matrices.js'), MATRIX),
  );
  await check(`${from}: importing prints and changes nothing`, async () =>
    equal(await run(app, 'node', 'imports.js', ...entries), ''),
  );
  await check(`${from}: a Vite app draws`, () => checkDrawing(app));
}

const scratch = mkdtempSync(join(tmpdir(), 'billboards-package-'));
try {
  const tarball = await pack(scratch);
  await check('publint', () => tool('publint', 'run', tarball, '--strict'));
  await check('attw', () => tool('attw', tarball, '--profile', 'esm-only'));

  const packed = await createApp(join(scratch, 'packed'), tarball, OPTIONAL_PEERS);
  await checkApp('npm pack', packed, ENTRIES);
  await check("the app's types", () =>
    tool('tsc', join(packed, 'main.ts'), '--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext'),
  );
  await check("the installed manual's links", async () =>
    deepEqual(findBrokenLinks(join(packed, 'node_modules', manifest.name)), []),
  );
  await check('the core', () => weighCore(packed));
  await check('downloads', () => weighDownloads(packed));
  await check('compressed models', () => checkCompressedModels(join(scratch, 'models'), tarball));

  const cloned = await createApp(join(scratch, 'cloned'), await publishToGit(scratch), []);
  await checkApp(
    'git URL',
    cloned,
    ENTRIES.filter((entry) => !/(gltf|three)$/.test(entry)),
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
