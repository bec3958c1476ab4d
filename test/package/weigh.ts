import { deepEqual, ok } from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { listSamples } from '../docs/pages.ts';

const CEILING = 45_000;
const OPTIONAL =
  /\/(attachment|declutter|directional|flipbook|gltf|hosts|impostors?|label|linebreak|marker|pick|sheets|softness|stretch|text|three|visible-range)[/.]/;

async function bundle(root: string, input: string, external: string[]) {
  const { output } = (await build({
    root,
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      target: 'esnext',
      rolldownOptions: { input: join(root, input), external, preserveEntrySignatures: 'strict' },
    },
  })) as Rolldown.RolldownOutput;
  return { modules: output[0].modules, bytes: gzipSync(output[0].code, { level: 9 }).length };
}

/** Bundles the app, which uses the core alone, without the peers but with gl-matrix. Returns its gzipped bytes. */
export async function weighCore(root: string) {
  const { modules, bytes } = await bundle(root, 'main.ts', ['bitecs', 'regl']);
  const included = Object.keys(modules)
    .filter((id) => modules[id].renderedLength > 0)
    .map((id) => id.slice(id.lastIndexOf('node_modules')));
  for (const part of ['render-system', 'gl-matrix'])
    ok(
      included.some((id) => id.includes(part)),
      `No ${part} in the bundle.`,
    );
  deepEqual(
    included.filter((id) => OPTIONAL.test(id)),
    [],
    'The core pulls in optional modules.',
  );
  ok(bytes < CEILING, `The core has grown to ${bytes} bytes gzipped. It must stay under ${CEILING}.`);
  return `${bytes} bytes gzipped`;
}

/** The sizes in the manual: what players download, with every dependency but three.js itself. */
export async function weighDownloads(root: string) {
  const [withThree, withRegl] = listSamples('README.md').map(({ code }) => code);
  const everything = ['', '/impostors', '/three'].map(
    (entry) => `export * from 'bitecs-billboards${entry}';`,
  );
  const games = {
    'regl and bitecs alone':
      "export { default } from 'regl'; export { addEntity, createWorld } from 'bitecs';",
    "the README's regl example": withRegl,
    "the README's three.js example": withThree,
    'everything but glTF': everything.join(''),
    'the glTF loader': "export * from 'bitecs-billboards/gltf';",
  };
  let report = '';
  for (const [name, code] of Object.entries(games)) {
    writeFileSync(join(root, 'game.ts'), code);
    const { bytes } = await bundle(root, 'game.ts', ['three']);
    report += `\n        ${name}: ${Math.round(bytes / 1000)} KB gzipped`;
  }
  return report;
}
