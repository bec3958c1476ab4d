import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { hasLlvmpipe } from '../browser/chromium.ts';
import { openSite } from '../browser/open-site.ts';
import type { Measure, Subject } from './page.ts';

const USAGE = `npm run bench:impostors -- [names] [options]
  names             Only the models whose names contain one of these, such as "oak"
  --directions N    Instead of 200
  --driver NAME     swiftshader or llvmpipe
  --gltf FOLDER     Measure the glTF files in a folder instead, with no targets`;
const OUTPUT = 'test/output/impostor-quality';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    directions: { type: 'string', default: '200' },
    driver: { type: 'string', default: hasLlvmpipe() ? 'llvmpipe' : 'swiftshader' },
    gltf: { type: 'string' },
    help: { type: 'boolean' },
  },
});

function gltfSubjects(folder: string): Subject[] {
  const names = readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? entry.name : [],
  );
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'base64')]));
  return names.filter((name) => /\.(gltf|glb)$/i.test(name)).map((name) => ({ name, kind: 'solid', files }));
}

const OWN_SUBJECTS: Subject[] = [
  { name: 'Solid fir', kind: 'solid' },
  { name: 'Building', kind: 'solid' },
  { name: 'Clump', kind: 'clump' },
  { name: 'Tile', kind: 'slab' },
  { name: 'Oak Medium', kind: 'leafy' },
  { name: 'Ash Medium', kind: 'leafy' },
  { name: 'Pine Medium', kind: 'leafy' },
  { name: 'Oak Small', kind: 'airy' },
  { name: 'Aspen Medium', kind: 'airy' },
];
const subjects = (values.gltf ? gltfSubjects(values.gltf) : OWN_SUBJECTS).filter(
  ({ name }) =>
    positionals.length === 0 || positionals.some((part) => name.toLowerCase().includes(part.toLowerCase())),
);
const directions = Number(values.directions);
const { driver } = values;
if (
  values.help ||
  subjects.length === 0 ||
  !(directions >= 1) ||
  (driver !== 'llvmpipe' && driver !== 'swiftshader')
) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

type Result = Awaited<ReturnType<Measure>>;
type Target = [name: string, value: number, bound: 'at least' | 'at most', limit: number];

/** The least mean overlap, and the least in any view. */
const OVERLAPS = {
  solid: [0.98, 0.94],
  slab: [0.98, 0.94],
  clump: [0.965, 0.94],
  leafy: [0.88, 0.82],
  airy: [0.8, 0.74],
};

function targetsOf(
  { baked, dynamic, nearest, worstFromThreeDegrees, orbitChange, megabytes, meshesInBaked }: Result,
  kind: Subject['kind'],
): Target[] {
  const leafy = kind === 'leafy' || kind === 'airy';
  const own: Target[] = leafy
    ? [
        ['Baked colour error, against the nearest view', baked.error / nearest.error, 'at most', 0.65],
        ['Baked sharpness, against the mesh', baked.sharpness, 'at least', 0.6],
      ]
    : [];
  if (kind === 'solid') own.push(['Dynamic overlap when stale, mean', dynamic.overlap, 'at least', 0.97]);
  if (kind === 'slab') own.push(['Baked overlap, worst from 3° up', worstFromThreeDegrees, 'at least', 0.95]);
  return [
    ['Baked overlap, mean', baked.overlap, 'at least', OVERLAPS[kind][0]],
    ['Baked overlap, worst', baked.worstOverlap, 'at least', OVERLAPS[kind][1]],
    ...own,
    ['Largest change in an orbit, against the mesh', orbitChange, 'at most', leafy ? 1 : 2],
    ['Texture memory, MB', megabytes, 'at most', 12],
    ['Meshes drawn in place of an impostor', meshesInBaked, 'at most', 0],
  ];
}

function report({ name, kind }: Subject, result: Result) {
  console.log(
    `\n${name}: ${directions} directions on ${driver}, baked in ${result.bakeSeconds.toFixed(1)} s`,
  );
  const rounded = (figures: object) =>
    Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, +value.toFixed(4)]));
  const { mesh, baked, dynamic, nearest } = result;
  console.table({
    mesh: rounded(mesh),
    baked: rounded(baked),
    'dynamic, stale': rounded(dynamic),
    'nearest view': rounded(nearest),
  });
  if (values.gltf) return;
  for (const [target, value, bound, limit] of targetsOf(result, kind)) {
    const met = bound === 'at least' ? value >= limit : value <= limit;
    console.log(`${met ? 'ok    ' : 'MISSED'} ${target}: ${value.toFixed(3)} (${bound} ${limit})`);
    if (!met) process.exitCode = 1;
  }
}

mkdirSync(OUTPUT, { recursive: true });
const site = await openSite('test/impostor-quality', driver);
try {
  const page = await site.browser.newPage();
  page.on('pageerror', (error) => console.error(error));
  await page.goto(site.url);
  await page.waitForFunction('window.measure');
  for (const subject of subjects) {
    const result: Result = await page.evaluate(`measure(${JSON.stringify(subject)}, ${directions})`);
    report(subject, result);
    const sheet = join(OUTPUT, `${subject.name.toLowerCase().replace(/\W+/g, '-')}.png`);
    writeFileSync(sheet, Buffer.from(result.sheet.split(',')[1], 'base64'));
    console.log(`Contact sheet: ${sheet}`);
  }
} finally {
  await site.close();
}
