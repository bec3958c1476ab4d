import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, test } from 'vitest';

/** The folders that each may import from by path. The sandbox knows the package only by its public name. */
const MAY_IMPORT: Record<string, string[]> = {
  sandbox: ['sandbox'],
  src: ['src', 'systems', 'components'],
  systems: ['systems', 'components', 'shaders'],
  components: ['components'],
};

const IMPORT = /^(?:import|export) (type )?(?:[^;']*? from )?'([^']+)'|\bimport\('([^']+)'\)/gm;

const folderOf = (file: string) => file.split('/')[0];

const imports = Object.keys(MAY_IMPORT)
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) =>
      posix.join(folder, ...name.split(sep)),
    ),
  )
  .filter((file) => file.endsWith('.ts') && !file.includes('node_modules'))
  .flatMap((from) =>
    Array.from(readFileSync(from, 'utf8').matchAll(IMPORT), ([, typeOnly, fixed, name = fixed]) => {
      const byPath = name.startsWith('.');
      return { from, to: byPath ? posix.join(from, '..', name) : name, byPath, typeOnly: !!typeOnly };
    }),
  );

test('imports run one way', () => {
  expect(imports.length).toBeGreaterThan(500);
  const crooked = imports.filter(({ from, to, byPath }) =>
    byPath
      ? !MAY_IMPORT[folderOf(from)].includes(folderOf(to))
      : folderOf(to) === 'bitecs-billboards' && folderOf(from) !== 'sandbox',
  );
  expect(crooked).toEqual([]);
});

test('no file imports values in a cycle', () => {
  const cleared = new Set<string>();
  function follow(file: string, trail: string[]) {
    if (cleared.has(file)) return;
    expect(trail, [...trail, file].join(' → ')).not.toContain(file);
    for (const { from, to, typeOnly } of imports)
      if (from === file && !typeOnly) follow(to, [...trail, file]);
    cleared.add(file);
  }
  for (const { from } of imports) follow(from, []);
});
