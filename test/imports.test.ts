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

const WITHOUT_GL = [
  'components',
  ...['view', 'billboard', 'statics', 'queue', 'pick'].map((step) => `systems/${step}`),
];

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

/** The two folders at which an import's paths part. A folder's own files count as one beside its subfolders. */
function toFolderEdge({ from, to }: { from: string; to: string }) {
  const [source, target] = [from, to].map((file) => posix.dirname(file).split('/'));
  let shared = 0;
  while (shared < source.length && source[shared] === target[shared]) shared++;
  return { from: source.slice(0, shared + 1).join('/'), to: target.slice(0, shared + 1).join('/') };
}

/** The edges from whose end some way leads back to their start. */
function findCycles<Edge extends { from: string; to: string }>(edges: Edge[]) {
  const leaving = Map.groupBy(edges, ({ from }) => from);
  return edges.filter(({ from, to }) => {
    const reached = new Set([to]);
    for (const node of reached) for (const edge of leaving.get(node) ?? []) reached.add(edge.to);
    return reached.has(from);
  });
}

function findFolderCycles(list: { from: string; to: string }[]) {
  const edges = list.map((one) => ({ ...toFolderEdge(one), by: `${one.from} → ${one.to}` }));
  return findCycles(edges.filter(({ from, to }) => from !== to)).map(({ by }) => by);
}

const local = imports.filter(({ byPath }) => byPath);

test('no file imports values in a cycle', () => {
  expect(findCycles(local.filter(({ typeOnly }) => !typeOnly))).toEqual([]);
});

test('no folders import each other in a cycle, at any depth, types included', () => {
  expect(findFolderCycles(local)).toEqual([]);
});

test.for([
  ['siblings', ['s/a/1.ts s/b/1.ts', 's/b/2.ts s/a/2.ts']],
  ['three siblings', ['s/a/1.ts s/b/1.ts', 's/b/2.ts s/c/2.ts', 's/c/3.ts s/a/3.ts']],
  ['a parent and its child', ['s/1.ts s/a/1.ts', 's/a/2.ts s/2.ts']],
  ['cousins', ['s/a/x/1.ts s/b/x/1.ts', 's/b/y/2.ts s/a/y/2.ts']],
] as const)('that check finds a cycle between %s', ([, pairs]) => {
  const list = pairs.map((pair) => pair.split(' ')).map(([from, to]) => ({ from, to }));
  expect(findFolderCycles(list)).toHaveLength(pairs.length);
  expect(findFolderCycles(list.slice(1))).toEqual([]);
});

test.for(WITHOUT_GL)('%s knows nothing of regl, not even by way of other files', (folder) => {
  const reached = new Set(imports.map(({ from }) => from).filter((file) => file.startsWith(`${folder}/`)));
  expect(reached.size).toBeGreaterThan(0);
  for (const file of reached) for (const { from, to } of local) if (from === file) reached.add(to);
  expect(imports.filter(({ from, to }) => to === 'regl' && reached.has(from))).toEqual([]);
});
