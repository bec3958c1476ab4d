import type { Model } from 'bitecs-billboards/impostors';
import { expect, test } from 'vitest';
import { box, clump, lathe, tile } from '../../../impostor-quality/shapes.ts';
import { lookFrom, sine } from '../../../impostor-quality/studio.ts';
import { createGrove, extentOf } from '../../../support/grove.ts';

const PIXELS = 128;

/** Returns what pictures the model's default bake, and then its mesh, from a direction. */
async function createPair(model: Model) {
  const grove = createGrove({ pixels: PIXELS });
  const bake = await grove.bake(model, {});
  const { centre, radius } = bake.bounds;
  grove.plant({
    species: await grove.species('mesh', model, { key: 'baked', bake, meshPixels: Infinity }),
    layers: 1,
  });
  grove.plant({ species: await grove.species('mesh', model), layers: 2 });
  return (azimuth: number, degrees: number) => {
    const position = lookFrom(azimuth, sine(degrees)).map((part, axis) => centre[axis] + 15 * radius * part);
    return [1, 2].map((layers) => {
      grove.aim({ position, target: centre, fovY: 2 / 15, layers });
      return grove.render();
    });
  };
}

const maskOf = (rows: string[]) => Array.from(rows.join(''), (letter) => letter !== '.');

function overlapOf([a, b]: boolean[][]) {
  return a.filter((inA, at) => inA && b[at]).length / a.filter((inA, at) => inA || b[at]).length;
}

const unlit = (meshes: ReturnType<typeof clump>): Model => ({
  meshes: meshes.map((mesh) => ({ ...mesh, color: [1, 1, 1] })),
});

test('a model on a flat slab keeps its outline from 3° up', async () => {
  const picture = await createPair(unlit(tile()));
  for (const degrees of [3, 4, 5, 7, 10, 14])
    expect(overlapOf(picture(degrees, degrees).map(maskOf)), `${degrees}°`).toBeGreaterThan(0.95);
});

test('a clump keeps its outline, and no sky shows through its trees', async () => {
  const picture = await createPair(unlit(clump()));
  let holes = 0;
  for (const degrees of [2, 4, 6, 8, 12, 20]) {
    const [baked, mesh] = picture(degrees, degrees).map(maskOf);
    expect(overlapOf([baked, mesh]), `${degrees}°`).toBeGreaterThan(0.945);
    const isDeepInside = (at: number) =>
      [0, 1, -1, PIXELS, -PIXELS].every((step) => mesh[at + step] && mesh[at + 2 * step]);
    holes += baked.filter((covered, at) => !covered && isDeepInside(at)).length;
  }
  expect(holes).toBeLessThan(6);
});

test('a thin trunk has straight edges', async () => {
  // biome-ignore format: pairs of radius and height
  const trunk = lathe([[0.15, 0], [0.15, 6]], 12, [1, 1, 1]);
  const picture = await createPair({ meshes: [trunk, box([-3, 6, -3], [3, 9, 3])] });
  let steps = 0;
  for (let azimuth = 0; azimuth < 12; azimuth++) {
    const rows = picture(azimuth, 4)[0].slice(65, 100);
    expect(extentOf(rows).count).toBeGreaterThanOrEqual(2 * rows.length);
    steps += rows.filter((row, y) => y > 0 && row !== rows[y - 1]).length;
  }
  // An edge that runs through the centres of a column of pixels may waver. Dither makes most rows differ.
  expect(steps / 12).toBeLessThan(3);
});
