import { addEntity, removeEntity } from 'bitecs';
import { Blend, getStatistics } from 'bitecs-billboards';
import {
  addImpostor,
  addImpostors,
  addSpecies,
  getNearMeshes,
  type Mesh,
  measureModel,
  removeSpecies,
  setSpecies,
  setSunlight,
  setupImpostors,
} from 'bitecs-billboards/impostors';
import { expect, test } from 'vitest';
import { VERTEX } from '../../../components/resources/model.ts';
import { getSpeciesTable } from '../../../components/resources/species.ts';
import { getSunlight } from '../../../components/resources/sunlight.ts';
import { readModel } from '../../../src/impostors/read-model.ts';
import { layOutBakes } from '../../../systems/impostors/baked/bake-atlas.ts';
import { getPlan } from '../../../systems/impostors/dynamic/plan-tiles.ts';
import { getView } from '../../../systems/view/view.ts';
import { weigh } from '../../soak/weigh.ts';
import { blankBake, CUBE, createOrchard } from '../../support/orchard.ts';
import { createRandom } from '../../support/random.ts';
import { expectNear } from '../../support/world.ts';

test("an impostor's quad is the square round its model's ball, turned and scaled with the entity", () => {
  const orchard = createOrchard();
  const species = orchard.species({ bake: blankBake() });
  const eid = orchard.plant({ species, position: [0, 0, -20], rotation: [0, 0, 1, 1], scale: [1, 3, 2] });
  orchard.step({ orthoHeight: 50 });
  const { right, up, centre } = orchard.basis(eid);
  expectNear([...right, ...up, ...centre], [6, 0, 0, 0, 6, 0, -3, 0, -20]);
  expect(orchard.BlendMode.mode[eid]).toBe(Blend.Cutout);
});

test.for([false, true])(
  'near entities are listed with their share of the cross-fade (static: %s)',
  (isStatic) => {
    const orchard = createOrchard();
    const species = orchard.species({ bake: blankBake(), hostMesh: true, meshPixels: 100 });
    // A ball of radius 1 is 100 px across when its rim is 10 away.
    const at = (rim: number) =>
      orchard.plant({ species, position: [0, -1, -Math.hypot(rim, 1)], static: isStatic });
    const [near, fading] = [at(5), at(10 / 1.125), at(10.1), at(500)];
    orchard.plant({ species, position: [0, 0, 50], static: isStatic });
    orchard.plant({ species, position: [0, 0, -5], blend: Blend.Add, static: isStatic });
    expect(getNearMeshes(orchard.tick()).sort((a, b) => a.eid - b.eid)).toEqual([
      { eid: near, species, share: 1 },
      { eid: fading, species, share: expect.closeTo(0.5, 3) },
    ]);
  },
);

test.for([false, true])(
  'by default the mesh takes over from five radii to four, even on a small screen (static: %s)',
  (isStatic) => {
    const orchard = createOrchard();
    const species = orchard.species({ bake: blankBake(), hostMesh: true });
    const sharesAt = (rim: number, camera = {}) => {
      const eid = orchard.plant({ species, position: [0, -1, -Math.hypot(rim, 1)], static: isStatic });
      orchard.step(camera);
      const shares = getNearMeshes(orchard.world).map(({ share }) => +share.toFixed(3));
      removeEntity(orchard.world, eid);
      return shares;
    };
    const small = { viewport: { width: 100, height: 100 } };
    expect([5.1, 5 / 1.125, 3.9].map((rim) => sharesAt(rim, small))).toEqual([[], [0.5], [1]]);
    // On a large one, 256 px come first.
    expect(sharesAt(4000 / 256 / 1.125, { viewport: { width: 4000, height: 4000 } })).toEqual([0.5]);
    expect(sharesAt(2, { ...small, orthoHeight: 10 })).toEqual([]);
    setSpecies(orchard.world, species, { meshPixels: 256 });
    expect(sharesAt(2, { fovY: Math.PI / 2 })).toEqual([]);
  },
);

test('far Static baked impostors cost no matrix each, even beside a dynamic species, and none near is missed', () => {
  const random = createRandom(1);
  const positions = Array.from({ length: 60_000 }, (_, at) => (at % 3 === 1 ? -1 : random(-300, 300)));
  const [moving, resting] = [false, true].map((isStatic) => {
    const orchard = createOrchard(21_000);
    addImpostors(orchard.world, 20_000, {
      species: orchard.species({ bake: blankBake(), model: CUBE, meshPixels: 40 }),
      positions,
      static: isStatic,
    });
    orchard.plant({ species: orchard.species(), position: [0, 0, -900], static: true });
    return { ...orchard.step(), singles: getView(orchard.world).quads.count };
  });
  expect(moving.meshes).toBeGreaterThan(20);
  expect(resting).toMatchObject({ meshes: moving.meshes, cells: 1 });
  expect(resting.singles).toBeLessThan(moving.singles / 10);
});

test('a mixed forest is added in one call, or not at all', () => {
  const { world, species } = createOrchard();
  const [oak, fir] = [species(), species()];
  expect(() => addImpostors(world, 2, { species: [oak, 5] })).toThrow(/Species 5/);
  expect(() => addImpostors(world, 3, { species: [oak, fir] })).toThrow(/species has 2/);
  const ids = addImpostors(world, 3, { species: Uint32Array.of(fir, oak, fir) });
  expect(Array.from(ids, (eid) => [eid, setupImpostors(world).Impostor.species[eid]])).toEqual([
    [2, fir],
    [3, oak],
    [4, fir],
  ]);
});

test('a model is measured in its own units', () => {
  const bounds = measureModel({ meshes: [{ positions: [1, 2, 3, 7, 10, 3, 1, 10, 3] }] });
  expect(bounds).toMatchObject({ min: [1, 2, 3], max: [7, 10, 3], centre: [4, 6, 3], radius: 5 });
});

test('a bad number or an unknown species hides that one impostor', () => {
  const orchard = createOrchard();
  const { Impostor } = setupImpostors(orchard.world);
  const species = orchard.species();
  const [good, ...bad] = [0, 1, 2, 3, 4].map(() => orchard.plant({ species, position: [0, 0, -20] }));
  orchard.Transform.scaleZ[bad[0]] = Number.NaN;
  orchard.Transform.rotationW[bad[1]] = 0;
  orchard.Transform.rotationX[bad[2]] = Infinity;
  Impostor.species[bad[3]] = 12345;
  expect(orchard.visible()).toEqual([good]);
  expect(getStatistics(orchard.world).skipped).toBe(4);
  removeEntity(orchard.world, good);
  expect([addEntity(orchard.world), Impostor.species[good]]).toEqual([good, 0]);
});

test('a mistake in a call names the value and changes nothing', () => {
  const { world, species, Transform } = createOrchard();
  const [id, eid] = [species({ bake: blankBake() }), addEntity(world)];
  const before = structuredClone([getSpeciesTable(world).bySlot, getSunlight(world)]);
  const triangle = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] };
  const withMesh = (change: Partial<Mesh>) => () =>
    species({ model: { meshes: [{ ...triangle, ...change }] } });
  const mistakes: [() => unknown, RegExp][] = [
    [() => addImpostor(world, eid, { species: 7, position: [1, 1, 1] }), /Species 7 is not/],
    [
      () => addImpostor(world, eid, { species: id, position: [1, 1, 1], size: 2 } as never),
      /no option "size"/,
    ],
    [() => addSpecies(world, { key: 'species 0', model: CUBE }), /taken/],
    [() => addSpecies(world, { model: CUBE } as never), /key is undefined/],
    [() => species({}), /nothing to draw/],
    [() => species({ bake: Promise.resolve(blankBake()) as never }), /awaited/],
    [() => setSpecies(world, id, { dynamic: true }), /a model, to be dynamic/],
    [() => setSpecies(world, id, { meshPixels: 10 }), /no mesh/],
    [() => setSunlight(world, { color: [0, 0, 0], direction: [0, 0, 0] }), /direction has length 0/],
    [() => setupImpostors(world, { atlasSize: 1000 }), /atlasSize is 1000/],
    [withMesh({ indices: [0, 1, 3] }), /indices\[2\] is 3.*0 to 2/],
    [withMesh({ indices: [0, 1] }), /2 indices/],
    [withMesh({ normals: [0, 1, 0] }), /normals has 3 numbers.*9/],
    [withMesh({ positions: [0, 0, 0, 1, 0, 0, 0, Number.NaN, 0] }), /positions\[7\] is NaN/],
    [withMesh({ positions: [] }), /no size/],
    [withMesh({ texture: { width: 1, height: 1, data: [0, 0, 0, 0] } }), /no uvs/],
  ];
  for (const [mistake, message] of mistakes) expect(mistake).toThrow(message);
  expect([getSpeciesTable(world).bySlot, getSunlight(world)]).toEqual(before);
  expect(Transform.x[eid]).toBe(0);
});

test('bakes of any sizes tile their atlas without overlap, and too many are refused', () => {
  const random = createRandom(4);
  for (let round = 1; round < 30; round++) {
    const { width, height, places } = layOutBakes(
      Array.from({ length: round }, () => ({ ...blankBake(), size: 64 << Math.floor(random(0, 5)) })),
    );
    const squares = [...places].map(([{ size }, [x, y]]) => ({ x, y, size }));
    expect(width * height).toBeLessThan(2 * squares.reduce((sum, { size }) => sum + size * size, 0));
    for (const a of squares) {
      expect(a.x + a.size <= width && a.y + a.size <= height).toBe(true);
      expect(
        squares.filter(
          (b) => a.x < b.x + b.size && b.x < a.x + a.size && a.y < b.y + b.size && b.y < a.y + a.size,
        ),
      ).toEqual([a]);
    }
  }
  const { species } = createOrchard();
  const large = blankBake(4096);
  for (let nth = 0; nth < 4; nth++) species({ bake: { ...large } });
  expect(() => species({ bake: blankBake() })).toThrow(/does not fit/);
});

test('a bake counts against the limit once, and only while a species has it', () => {
  const { world, species } = createOrchard();
  const large = blankBake(4096);
  const ids = [large, large, { ...large }, { ...large }, { ...large }].map((bake) => species({ bake }));
  expect(() => setSpecies(world, ids[0], { bake: { ...large } })).toThrow(/does not fit/);
  setSpecies(world, ids[2], { bake: { ...large } });
  removeSpecies(world, ids[0]);
  expect(() => species({ bake: blankBake() })).toThrow(/does not fit/);
  removeSpecies(world, ids[1]);
  expect(() => species({ bake: blankBake() })).not.toThrow();
});

test('only dynamic species count against their limit, and each gets a picture', () => {
  const orchard = createOrchard();
  const { world, species } = orchard;
  setupImpostors(world, { atlasSize: 256 });
  const bake = blankBake();
  for (let nth = 0; nth < 200; nth++) species({ bake });
  const dynamic = Array.from({ length: 16 }, () => species({ model: CUBE, meshPixels: Infinity }));
  expect(() => species({ model: CUBE })).toThrow('16 species are already');
  removeSpecies(world, dynamic.shift()!);
  setSpecies(world, dynamic.shift()!, { bake });
  dynamic.push(...[1, 2].map(() => species({ model: CUBE, meshPixels: Infinity })));
  for (const id of dynamic) orchard.plant({ species: id, position: [0, 0, -4] });
  orchard.step();
  const { shown } = getPlan(world);
  expect(new Set(shown.map((tile) => tile.species.id))).toEqual(new Set(dynamic));
  expect(Math.max(...shown.map(({ y, pixels }) => y + pixels))).toBe(256);
});

test.for([false, true])('species that come and go leave nothing behind (with ticks: %s)', (ticks) => {
  const { world, species, step } = createOrchard();
  const weighAfterChurn = () => {
    for (let nth = 0; nth < 100; nth++) {
      const id = species({ bake: blankBake() });
      if (ticks) step();
      setSpecies(world, id, { model: CUBE, dynamic: true });
      removeSpecies(world, id);
    }
    return weigh(world);
  };
  const early = weighAfterChurn();
  expect(weighAfterChurn()).toBeLessThan(early + 100);
});

test('a mesh too large for 16-bit indices keeps every triangle', () => {
  const positions = Float32Array.from({ length: 9 * 30_000 }, (_, at) => (at % 3 === 0 ? at / 3 : at % 2));
  const { parts, bounds } = readModel({ meshes: [{ positions }] });
  const xs = parts.flatMap(({ vertices, indices }) =>
    Array.from(
      indices,
      (index) => Math.round(vertices[index * VERTEX] * bounds.radius + bounds.centre[0]) + 0,
    ),
  );
  expect(parts).toHaveLength(2);
  expect(xs.length === 90_000 && xs.every((x, nth) => x === nth)).toBe(true);
});
