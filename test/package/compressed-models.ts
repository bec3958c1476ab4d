import { deepEqual, match } from 'node:assert/strict';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withDraco, withGltfpack } from '../src/gltf/compress.ts';
import { createRoof } from '../src/gltf/gltf-document.ts';
import { run } from './command.ts';
import { visitApp } from './draw.ts';
import { manifest } from './install.ts';

const LOADED = /^2 triangles$/;

/** An app loads a plain, a Draco and a meshopt file, before and after it installs the decoders. */
export async function checkCompressedModels(app: string, tarball: string) {
  cpSync('test/package/model-app', app, { recursive: true });
  writeFileSync(join(app, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  const glb = await createRoof().glb();
  const [packed] = await withGltfpack(glb, 'roof.glb', '-cc');
  mkdirSync(join(app, 'public'));
  for (const [name, bytes] of Object.entries({
    plain: glb,
    draco: await withDraco(glb),
    meshopt: await packed.bytes(),
  }))
    writeFileSync(join(app, `public/${name}.glb`), bytes);

  const versioned = (name: string) => `${name}@${manifest.devDependencies[name]}`;
  const install = (...names: string[]) =>
    run(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...names);
  await install(tarball, ...['@gltf-transform/core', '@gltf-transform/extensions'].map(versioned));
  await expectResults(app, {
    plain: LOADED,
    draco: /npm install draco3dgltf/,
    meshopt: /npm install meshoptimizer/,
  });
  await install(...['draco3dgltf', 'meshoptimizer'].map(versioned));
  await expectResults(app, { plain: LOADED, draco: LOADED, meshopt: LOADED });
}

/** In Node, in a production build and in the development server. */
async function expectResults(root: string, results: Record<string, RegExp>) {
  for (const [name, result] of Object.entries(results))
    match(await run(root, 'node', 'print.js', `${name}.glb`), result);
  await visitApp(root, async (page, address) => {
    for (const [name, result] of Object.entries(results)) {
      await page.goto(`${address}?${name}.glb`);
      match((await page.getAttribute('body[data-result]', 'data-result'))!, result);
      const fetched = await page.evaluate(() =>
        performance.getEntriesByType('resource').map((entry) => entry.name),
      );
      const strangers = fetched.filter((url) => /draco|meshopt/.test(url) && !url.includes(name));
      deepEqual(strangers, [], 'A decoder was fetched for a file that has no need of it.');
      deepEqual(await page.locator('vite-error-overlay').count(), 0, "Vite's error covers the page.");
    }
  });
}
