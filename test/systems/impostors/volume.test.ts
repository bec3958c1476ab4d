import { Blend, pick, pickRay, pickRectangle } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { box } from '../../impostor-quality/shapes.ts';
import { blankBake, CUBE, createOrchard } from '../../support/orchard.ts';
import { expectNear } from '../../support/world.ts';

const MESH = { model: CUBE, meshPixels: 0 };
const SPECIES = {
  mesh: MESH,
  'mesh beside a bake of other bounds': { ...MESH, bake: blankBake() },
  'dynamic impostor': { model: CUBE, meshPixels: Infinity },
  'model that draws itself': { model: { bounds: { min: [-1, -1, -1], max: [1, 1, 1] }, draw() {} } },
};

test.for(Object.entries(SPECIES))('a hit on a %s lies on its surface', ([, options]) => {
  const { world, plant, species, tick } = createOrchard();
  // A quarter turn about y, so the model's x runs along the world's z: the front is at z = −17.
  const eid = plant({
    species: species(options),
    position: [0, 0, -20],
    rotation: [0, 1, 0, 1],
    scale: [-3, 2, 1],
  });
  const hit = pick(tick(), 525, 550)!;
  expect(hit.eid).toBe(eid);
  expectNear([...hit.point, hit.distance], [0.85, -1.7, -17, Math.hypot(0.85, 1.7, 17)]);
  expect(pick(world, 535, 550)).toBeNull();
  // Along the quad, which this ray never crosses.
  const fromSide = pickRay(world, [10, 1, -18], [-1, 0, 0])!;
  expectNear([...fromSide.point, fromSide.distance], [1, 1, -18, 9]);
  expect(pickRay(world, [10, 1, -18], [1, 0, 0])).toBeNull();
});

test.for([false, true])('a mesh whose centre is behind the camera is picked (static: %s)', (isStatic) => {
  const { world, plant, species, tick } = createOrchard();
  const eid = plant({ species: species(MESH), position: [2, 0, 4], scale: [1, 1, 10], static: isStatic });
  expectNear(pick(tick(), 750, 500)!.point, [1, 0, -2]);
  expect(pick(world, 250, 500)).toBeNull();
  expect(pickRectangle(world, 740, 490, 760, 510)).toEqual([eid]);
});

test('from inside a mesh, the far side is hit', () => {
  const { plant, species, tick } = createOrchard();
  plant({ species: species(MESH), scale: 3 });
  expectNear(pick(tick(), 500, 500)!.point, [0, 0, -3]);
});

test.for([Blend.Cutout, Blend.Alpha])(
  'meshes are ordered by their surfaces, not their centres (mode %i)',
  (blend) => {
    const { world, plant, spawn, species, tick } = createOrchard();
    const cube = species(MESH);
    plant({ species: cube, position: [0, 0, -10], blend });
    const deep = plant({ species: cube, position: [0, 0, -12], scale: [0.5, 0.5, 5], blend });
    spawn({ position: [0, 0, -8], sortBias: 5 });
    expect(pick(tick(), 500, 500)).toMatchObject({ eid: deep, distance: expect.closeTo(7, 4) });
    const before = spawn({ position: [0, 0, -6.9] });
    expect(pick(tick(), 500, 500)?.eid).toBe(before);
    expect(pick(world, 500, 500, { layers: 2 })).toBeNull();
  },
);

test("a pick passes through a leaf's clear part, filtered as it is drawn, to what lies behind", () => {
  const { world, plant, species, tick } = createOrchard();
  const leaf = {
    positions: [-1, -1, 1, 1, -1, 1, -1, 1, 1, 1, 1, 1],
    uvs: [0, 1, 1, 1, 0, 0, 1, 0],
    indices: [0, 1, 2, 2, 1, 3],
    texture: { width: 2, height: 1, data: [0, 0, 0, 0, 255, 255, 255, 255] },
    cutoff: 0.75,
  };
  const model = { meshes: [box([-1, -1, -1], [1, 1, 0]), leaf] };
  plant({ species: species({ model, meshPixels: 0 }), position: [0, 0, -10] });
  tick();
  // Alpha rises from x = −0.5 to 0.5, and falls again toward the texture's repeat.
  expectNear(
    [0.2, 0.3, 0.7, 0.8].map((x) => pickRay(world, [x, 0, 0], [0, 0, -1])!.distance),
    [10, 9, 9, 10],
  );
});
