import { deepEqual, ok } from 'node:assert/strict';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';

const CEILING = 45_000;
const OPTIONAL =
  /\/(attachment|declutter|directional|flipbook|gltf|hosts|impostors?|label|linebreak|marker|pick|sheets|softness|stretch|text|three|visible-range)[/.]/;

/** Bundles the app, which uses the core alone, without the peers but with gl-matrix. Returns its gzipped bytes. */
export async function weighCore(root: string) {
  const { output } = (await build({
    root,
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input: join(root, 'main.ts'), external: ['bitecs', 'regl'] } },
  })) as Rolldown.RolldownOutput;
  const [{ code, modules }] = output;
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
  const bytes = gzipSync(code, { level: 9 }).length;
  ok(bytes < CEILING, `The core has grown to ${bytes} bytes gzipped. It must stay under ${CEILING}.`);
  return `${bytes} bytes gzipped`;
}
