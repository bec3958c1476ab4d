import {
  addSpecies,
  bakeModel,
  getImpostorStatistics,
  loadBake,
  type Model,
  type ModelPass,
  refreshSpecies,
  saveBake,
} from 'bitecs-billboards/impostors';
import type { Regl } from 'regl';
import { expect, test } from 'vitest';
import { viewDirection } from '../../../systems/impostors/baked/view-grid.ts';
import { box } from '../../impostor-quality/shapes.ts';
import { BRANCHED, createGrove, extentOf } from '../../support/grove.ts';
import { expectColor } from '../../support/stage.ts';
import { loseAndRestore } from '../hosts/game-context.ts';

const SMALL = { grid: 4, size: 128 };
const sameBytes = (a: Uint8Array, b: Uint8Array) =>
  a.length === b.length && a.every((byte, at) => byte === b[at]);
const objectsOf = ({ stats }: Regl) => [
  stats.bufferCount,
  stats.elementsCount,
  stats.textureCount,
  stats.framebufferCount,
];

test.for([false, true])(
  'no view of a model that fills its bounds is clipped (sphere: %s)',
  async (sphere) => {
    const bake = await createGrove().bake(
      { meshes: [box([-2, 0, -2], [2, 10, 2])] },
      { grid: 5, size: 128, sphere },
    );
    for (let view = 0; view < 25; view++) {
      const rows = Array.from({ length: 25 }, (_, y) =>
        Array.from({ length: 25 }, (_, x) =>
          bake.color[((Math.floor(view / 5) * 25 + y) * 128 + (view % 5) * 25 + x) * 4 + 3] ? 'w' : '.',
        ).join(''),
      );
      // The border is clear, and the fit is tight.
      const { left, top, right, bottom } = extentOf(rows);
      for (const margin of [left, top, 25 - right, 25 - bottom]) expect([1, 2]).toContain(margin);
    }
  },
);

test.for([false, true])(
  'seen from exactly a baked direction, that view has weight 1 (sphere: %s)',
  async (sphere) => {
    const grove = createGrove({ pixels: 16 });
    const bake = await grove.bake({ meshes: [box([-1, -1, -1], [1, 1, 1])] }, { grid: 5, size: 128, sphere });
    // Each view is painted by its direction. On a sphere, those on the atlas's edge come in pairs.
    const paintOf = (view: number) => viewDirection(bake, view).map((part) => 0.5 + part / 2);
    for (let texel = 0; texel < 125 * 128; texel++) {
      const paint = paintOf(Math.floor(texel / 128 / 25) * 5 + Math.floor((texel % 128) / 25));
      bake.color.set(
        paint.map((value) => Math.round(value * bake.color[texel * 4 + 3])),
        texel * 4,
      );
    }
    grove.plant({ species: addSpecies(grove.world, { key: 'painted', bake }) });
    for (let view = 0; view < 25; view++) {
      grove.aim({
        position: viewDirection(bake, view).map((part) => part * 20),
        target: [0, 0, 0],
        fovY: 0.1,
      });
      expectColor(grove.color(), paintOf(view));
    }
  },
);

test('a bake reports progress, lets the page run, and leaves no GL objects', async () => {
  const { regl } = createGrove();
  const before = objectsOf(regl);
  const progress: number[] = [];
  let doneWhenTimerRan = -1;
  const onProgress = (fraction: number) => {
    if (progress.push(fraction) === 1) setTimeout(() => (doneWhenTimerRan = progress.length));
  };
  await bakeModel(regl, BRANCHED, { grid: 8, size: 512, onProgress });
  expect(progress).toEqual(Array.from({ length: 64 }, (_, view) => (view + 1) / 64));
  expect(doneWhenTimerRan).toBeGreaterThan(0);
  expect(doneWhenTimerRan).toBeLessThan(64);
  expect(objectsOf(regl)).toEqual(before);
});

test('a cancelled bake stops at once and leaves no GL objects', async () => {
  const { regl } = createGrove();
  const before = objectsOf(regl);
  const controller = new AbortController();
  let views = 0;
  const onProgress = () => ++views === 3 && controller.abort();
  await expect(
    bakeModel(regl, BRANCHED, { ...SMALL, signal: controller.signal, onProgress }),
  ).rejects.toThrow(/abort/i);
  expect(views).toBe(3);
  expect(objectsOf(regl)).toEqual(before);
});

test('a bake goes on after the context is lost and restored', async () => {
  const { regl } = createGrove();
  const whole = await bakeModel(regl, BRANCHED, SMALL);
  const onProgress = (fraction: number) => fraction === 0.5 && void loseAndRestore(regl._gl);
  const interrupted = await bakeModel(regl, BRANCHED, { ...SMALL, onProgress });
  expect(sameBytes(interrupted.color, whole.color) && sameBytes(interrupted.surface, whole.surface)).toBe(
    true,
  );
});

test('a saved bake loads back to the same bytes', async () => {
  const bake = await createGrove().bake(BRANCHED);
  const { png, json } = await saveBake(bake);
  const urls = { png: URL.createObjectURL(png), json: URL.createObjectURL(new Blob([json])) };
  for (const sources of [{ png, json }, { png, json: new Blob([`\uFEFF${json}\r\n`]) }, urls]) {
    const { color, surface, thickness, ...description } = await loadBake(sources);
    expect(bake).toMatchObject(JSON.parse(JSON.stringify(description)));
    expect(sameBytes(color, bake.color) && sameBytes(surface, bake.surface)).toBe(true);
    expect(sameBytes(thickness!, bake.thickness!) && description.flattening === bake.flattening).toBe(true);
  }
});

test('a damaged, mismatched or newer file says so', async () => {
  const grove = createGrove();
  const { png, json } = await saveBake(await grove.bake(BRANCHED, SMALL));
  const other = await saveBake(await grove.bake({ meshes: [box([0, 0, 0], [1, 1, 1])] }, SMALL));
  const edited = (change: object) => ({ png, json: JSON.stringify({ ...JSON.parse(json), ...change }) });
  await expect(loadBake(edited({ version: 3 }))).rejects.toThrow(/format version 3.*Update/);
  await expect(loadBake(edited({ flattening: 0 }))).rejects.toThrow(/damaged.*flattening/);
  await expect(loadBake(edited({ windows: [1] }))).rejects.toThrow(/damaged.*windows/);
  await expect(loadBake(edited({ bounds: null }))).rejects.toThrow(/damaged.*bounds/);
  await expect(loadBake(edited({ size: 256 }))).rejects.toThrow(/384×128.*768×256/);
  await expect(loadBake({ png, json: json.slice(0, 99) })).rejects.toThrow(/JSON is damaged/);
  await expect(loadBake({ png, json: '{}' })).rejects.toThrow(/not of a bake/);
  await expect(loadBake({ png: png.slice(0, png.size / 2), json })).rejects.toThrow(/PNG.*damaged/);
  const page = URL.createObjectURL(new Blob(['<!doctype html>']));
  await expect(loadBake({ png: page, json })).rejects.toThrow(`${page}: It is a web page`);
  await expect(loadBake({ png, json: page })).rejects.toThrow(`${page}: It is a web page`);
  URL.revokeObjectURL(page);
  await expect(loadBake({ png: page, json })).rejects.toThrow(`${page}: It could not be fetched`);
  await expect(loadBake({ png, json: new File(['{'], 'oak.json') })).rejects.toThrow(/^oak.json: .*damaged/);
  await expect(loadBake({ png: new File(['x'], 'oak.png'), json })).rejects.toThrow(/^oak.png: .*damaged/);
  await expect(loadBake({ png: other.png, json })).rejects.toThrow(/does not match/);
});

/** A box that the host draws, in whatever colour `paint` holds. */
function drawnBox(regl: Regl, paint: number[]): Model {
  const { positions, indices } = box([4, 0, -1], [6, 2, 1]);
  const draw = regl({
    vert: 'attribute vec3 position; uniform mat4 view, projection; void main() { gl_Position = projection * view * vec4(position, 1); }',
    frag: `precision highp float; uniform vec3 paint; uniform bool surface;
      void main() { gl_FragColor = surface ? vec4(0.5, 1, 0.5, gl_FragCoord.z) : vec4(paint, 1); }`,
    attributes: { position: Array.from(positions) },
    elements: Array.from(indices!),
    uniforms: {
      view: (_, { view }: ModelPass) => view,
      projection: (_, { projection }: ModelPass) => projection,
      surface: (_, { pass }: ModelPass) => pass === 'surface',
      paint: () => paint,
    },
  });
  return { bounds: { min: [4, 0, -1], max: [6, 2, 1] }, draw: (pass) => draw(pass) };
}

test.for(['baked', 'dynamic'] as const)(
  "the host's own draw gives a %s impostor where its mesh would be",
  async (kind) => {
    const camera = { position: [9, 6, 12], target: [4, 1, 0], fovY: 0.5 };
    const [grove, meshGrove] = [createGrove({ camera }), createGrove({ camera })];
    const paint = [0, 1, 0];
    const species = await grove.species(kind, drawnBox(grove.regl, paint));
    grove.plant({ species });
    meshGrove.plant({
      species: await meshGrove.species('mesh', { meshes: [box([4, 0, -1], [6, 2, 1], paint)] }),
    });
    const [drawn, meshed] = [grove, meshGrove].map(({ render }) => extentOf(render(), /g/));
    for (const edge of ['left', 'right', 'top', 'bottom'] as const)
      expect(Math.abs(drawn[edge] - meshed[edge])).toBeLessThanOrEqual(1);
    if (kind === 'baked') return;

    paint[0] = 1;
    expect(extentOf(grove.render(), /y/).count).toBe(0);
    refreshSpecies(grove.world, species);
    expect(extentOf(grove.render(), /y/).count).toBe(drawn.count);
    expect(getImpostorStatistics(grove.world).refreshes).toBe(1);
  },
);

test('a draw that throws, or shows nothing, fails the bake and leaves regl usable', async () => {
  const grove = createGrove({ pixels: 2 });
  const bounds = { min: [0, 0, 0], max: [1, 1, 1] };
  const draw = () => {
    throw new Error('No such shader');
  };
  await expect(grove.bake({ bounds, draw }, SMALL)).rejects.toThrow('No such shader');
  await expect(grove.bake({ bounds, draw() {} }, SMALL)).rejects.toThrow(/showed in no view/);
  grove.spawn({ screenFraction: 1 });
  expect(grove.render()).toEqual(['ww', 'ww']);
});

test('a texture of any size is upright, repeats, and mixes with vertex colours', async () => {
  const grove = createGrove({ pixels: 12, camera: { position: [0, 0, 5], orthoHeight: 2 } });
  // Three texels down: red, green, and a clear blue that an opaque mesh shows all the same.
  const texture = { width: 1, height: 3, data: [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 0] };
  const mesh = {
    positions: [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0],
    indices: [0, 1, 2, 2, 1, 3],
    uvs: [0, 2, 1, 2, 0, 0, 1, 0],
    colors: [0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1],
  };
  grove.plant({ species: await grove.species('mesh', { meshes: [{ ...mesh, texture, cutoff: 0 }] }) });
  const rows = grove.render();
  expect(rows.map((row) => row[11]).join('')).toBe('rrggbbrrggbb');
  expect(rows.map((row) => row[0]).join('')).toBe('............');
});
