import { addEntity } from 'bitecs';
import { addCamera, Blend, getStatistics, pick, touch } from 'bitecs-billboards';
import {
  addImpostors,
  addSpecies,
  removeSpecies,
  setSpecies,
  setSunlight,
} from 'bitecs-billboards/impostors';
import { describe, expect, test } from 'vitest';
import { box } from '../../impostor-quality/shapes.ts';
import { CUBE, createGrove, expectWithin, extentOf, KINDS, meanOf } from '../../support/grove.ts';
import { createRandom } from '../../support/random.ts';
import { expectColor, onThree, shareThatDiffers } from '../../support/stage.ts';

const FRONT = { position: [0, 5, 50], target: [0, 5, 0], fovY: 0.3 };
const AT_CUBE = { position: [0, 0, 20], target: [0, 0, 0], fovY: 0.3 };

describe.for(KINDS)('%s', (kind) => {
  test('a model 10 high with scale 2 is 20 high, and its foot stays on the ground from every elevation', async () => {
    const grove = createGrove({ pixels: 96 });
    grove.plant({ species: await grove.species(kind), scale: 2 });
    for (const elevation of [0, 0.3, 0.7, 1.1, 1.5]) {
      const [sine, cosine] = [Math.sin(elevation), Math.cos(elevation)];
      grove.aim({ position: [0, 100 * sine, 100 * cosine], target: [0, 0, 0], orthoHeight: 48 });
      // Two pixels to the unit, with the origin in the middle. The trunk's rims reach 2 toward the camera and away.
      const { top, bottom } = extentOf(grove.render(), /w/);
      expectWithin(top, 48 - 2 * (20 * cosine + 2 * sine), 1.1);
      expectWithin(bottom, 48 + 2 * 2 * sine, 1.1);
    }
  });

  test('turned half round, the branch is on the left and the sun still lights the right', async () => {
    const grove = createGrove({ camera: FRONT });
    const eid = grove.plant({ species: await grove.species(kind) });
    expect(extentOf(grove.render(), /r/).left).toBeGreaterThan(32);
    [grove.Transform.rotationY[eid], grove.Transform.rotationW[eid]] = [1, 0];
    expect(extentOf(grove.render(), /r/).right).toBeLessThan(32);
    setSunlight(grove.world, { direction: [1, 0, 0], color: [1, 1, 1], ambient: [0, 0, 0] });
    expect(grove.color({}, 35, 45)[1]).toBeGreaterThan(0.6);
    expect(grove.color({}, 29, 45)[1]).toBeLessThan(0.1);
  });

  test.for([false, true])(
    'the back of a card is lit as its own side, unless its normals are bent (%s)',
    async (bentNormals) => {
      const grove = createGrove({ pixels: 16, camera: AT_CUBE });
      setSunlight(grove.world, { direction: [0, 0, 1], color: [0.6, 0.6, 0.6], ambient: [0.2, 0.2, 0.2] });
      const card = {
        positions: [-3, -2, 0, 3, -2, 0, 0, 3, 0],
        normals: [0, 0, -1, 0, 0, -1, 0, 0, -1],
        bentNormals,
      };
      grove.plant({ species: await grove.species(kind, { meshes: [card] }) });
      expectWithin(grove.color()[0], bentNormals ? 0.2 : 0.8, 0.02);
    },
  );

  test('uneven and mirroring scales stretch the model', async () => {
    const grove = createGrove({ camera: { ...FRONT, fovY: undefined, orthoHeight: 32 } });
    grove.plant({ species: await grove.species(kind), scale: [-3, 0.5, 1], position: [0, 5, 0] });
    const { left, right, top, bottom } = extentOf(grove.render());
    [8, 38, 22, 32].forEach((edge, nth) => expectWithin([left, right, top, bottom][nth], edge, 1));
  });

  test.skipIf(onThree)('tint, fog, linear output and opacity work as on any billboard', async () => {
    const grove = createGrove({ camera: AT_CUBE });
    const eid = grove.plant({ species: await grove.species(kind, CUBE), color: [1, 0.5, 0] });
    expectColor(grove.color(), [0.5, 0.25, 0]);
    expectColor(grove.color({ colorSpace: 'linear' }), [0.214, 0.051, 0]);
    expectColor(grove.color({ fog: { color: [0, 0, 1], near: -980, far: 1020 } }), [0.25, 0.125, 0.5]);
    const whole = meanOf(grove.draw(), 0);
    grove.Billboard.opacity[eid] = 0.4;
    expectWithin(meanOf(grove.draw(), 0) / whole, 0.4, 0.03);
  });

  test.skipIf(onThree)('two cameras each see their own side, with their passes interleaved', async () => {
    const grove = createGrove({ pixels: 128, height: 64 });
    grove.plant({ species: await grove.species(kind), blend: Blend.Alpha });
    grove.aim({ ...FRONT, viewport: { width: 64, height: 64 } });
    const behind = addEntity(grove.world);
    addCamera(grove.world, behind, {
      position: [0, 5, -50],
      target: [0, 5, 0],
      orthoHeight: 16,
      viewport: { x: 64, width: 64, height: 64 },
    });
    grove.clear();
    grove.BillboardSystem(grove.world);
    for (const pass of ['solid', 'blended'] as const)
      for (const camera of [grove.camera, behind]) grove.RenderSystem(grove.world, { camera, pass });
    const rows = grove.letters();
    expectWithin(
      extentOf(
        rows.map((row) => row.slice(0, 64)),
        /r/,
      ).right,
      49,
      1,
    );
    expectWithin(
      extentOf(
        rows.map((row) => row.slice(64)),
        /r/,
      ).left,
      16,
      1,
    );
  });

  test('a pick hits the model and passes through the rest of its quad', async () => {
    const grove = createGrove({ camera: FRONT });
    const eid = grove.plant({ species: await grove.species(kind), rotation: [0, 1, 0, 0] });
    grove.draw();
    const picked = [
      [32, 45],
      [20, 24],
      [44, 24],
      [20, 45],
    ].map(([x, y]) => pick(grove.world, x, y)?.eid);
    expect(picked).toEqual([eid, eid, undefined, undefined]);
  });

  test('a pick reaches the tip of a model at the edge of a wide view', async () => {
    const grove = createGrove({ pixels: 128, camera: { position: [0, -14, 30] } });
    const eid = grove.plant({ species: await grove.species(kind), rotation: [0.26, 0, 0, 0.97] });
    const { top } = extentOf(grove.render(), /w/);
    expect([top + 1.5, top - 1.5].map((y) => pick(grove.world, 64, y)?.eid)).toEqual([eid, undefined]);
  });

  test('a Static forest looks as a moving one does', async () => {
    const pictures = [];
    for (const isStatic of [false, true]) {
      const grove = createGrove({
        pixels: 96,
        camera: { position: [0, 30, 40], target: [0, 0, -60], fovY: 1 },
      });
      const random = createRandom(1);
      const lists = (width: number, each: () => number[]) =>
        Array.from({ length: 400 }, each)
          .flat()
          .slice(0, 400 * width);
      addImpostors(grove.world, 400, {
        species: await grove.species(kind),
        positions: lists(3, () => [random(-150, 150), 0, random(-300, 0)]),
        rotations: lists(4, () => [0, random(-1, 1), 0, random(0.1, 1)]),
        scales: lists(1, () => [random(0.7, 1.4)]),
        static: isStatic,
      });
      for (let tick = 0; kind === 'dynamic' && tick < 60; tick++) grove.BillboardSystem(grove.world);
      pictures.push(grove.draw());
    }
    expect(meanOf(pictures[0], 0)).toBeGreaterThan(0.1);
    expect(shareThatDiffers(pictures[0], pictures[1], 40)).toBeLessThan(0.01);
  });

  test('a random quarter of leaves keeps its coverage as it shrinks', async () => {
    const random = createRandom(2);
    const data = new Uint8Array(64 * 64 * 4)
      .fill(255)
      .map((byte, at) => (at % 4 < 3 || random() < 0.25 ? byte : 0));
    const card = {
      positions: [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0],
      uvs: [0, 1, 1, 1, 0, 0, 1, 0],
      indices: [0, 1, 2, 2, 1, 3],
    };
    const grove = createGrove({ camera: AT_CUBE });
    grove.plant({
      species: await grove.species(kind, { meshes: [{ ...card, texture: { width: 64, height: 64, data } }] }),
    });
    for (const side of [32, 16, 10]) {
      grove.aim({ orthoHeight: 128 / side });
      expectWithin(extentOf(grove.render()).count / side ** 2, 0.25, 0.08);
    }
  });
});

test.for([Blend.Opaque, Blend.Add, Blend.Modulate, Blend.Darken, Blend.Invert])(
  'blend mode %i leaves the rest of the quad alone',
  async (blend) => {
    const grove = createGrove({ camera: FRONT, background: [0.4, 0.4, 0.4] });
    grove.plant({ species: await grove.species('baked'), blend, color: [0.5, 0.5, 0.5] });
    expectColor(grove.color({}, 44, 45), [0.4, 0.4, 0.4]);
    const onTrunk = {
      [Blend.Opaque]: 0.5,
      [Blend.Add]: 0.9,
      [Blend.Modulate]: 0.2,
      [Blend.Darken]: 0.4,
      [Blend.Invert]: 0.3,
    }[blend]!;
    expectColor(grove.color({}, 32, 45), [onTrunk, onTrunk, onTrunk]);
  },
);

test('species with bakes of different sizes share one draw, and come and go without disturbing the rest', async () => {
  const grove = createGrove({ camera: { ...AT_CUBE, fovY: undefined, orthoHeight: 12 } });
  const colors = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const bakes = [];
  for (const [nth, color] of colors.entries())
    bakes.push(
      await grove.bake({ meshes: [box([-1, -1, -1], [1, 1, 1], color)] }, { grid: 4, size: 64 << nth }),
    );
  const ids = bakes.map((bake, nth) => addSpecies(grove.world, { key: `${nth}`, bake }));
  ids.forEach((species, nth) => grove.plant({ species, position: [nth * 4 - 4, 0, 0], static: true }));
  const middleRow = () => grove.render()[32].replace(/(.)\1+/g, '$1');
  // The first frame also rehearses the shaders for other distances.
  grove.draw();
  expect(middleRow()).toBe('.r.g.b.');
  expect(grove.RenderSystem.statistics.draws).toBe(1);
  removeSpecies(grove.world, ids[2]);
  expect(middleRow()).toBe('.r.g.');
  expect(getStatistics(grove.world).skipped).toBe(1);
  setSpecies(grove.world, ids[0], { bake: bakes[2] });
  addSpecies(grove.world, { key: '2', bake: bakes[0] });
  expect(middleRow()).toBe('.b.g.r.');

  if (onThree) return;
  const before = grove.read();
  removeSpecies(grove.world, ids[1]);
  addSpecies(grove.world, { key: 'newcomer', bake: bakes[0] });
  grove.clear();
  grove.RenderSystem(grove.world);
  expect(grove.read()).toEqual(before);
  expect(middleRow()).toBe('.b.r.');
});

test('a full sphere of views shows the model from below', async () => {
  const grove = createGrove({ camera: { position: [3, -20, 2], target: [0, 0, 0], fovY: 0.3 } });
  const model = {
    meshes: [box([-1, 0, -1], [1, 0.1, 1], [0, 1, 0]), box([-1, -0.1, -1], [1, 0, 1], [0, 0, 1])],
  };
  grove.plant({
    species: addSpecies(grove.world, {
      key: 'tile',
      bake: await grove.bake(model, { grid: 8, size: 256, sphere: true }),
    }),
  });
  expectColor(grove.color(), [0, 0, 1]);
});

test.each([false, true])(
  "an impostor ignores the billboard's size, pivot and roll (Static: %s)",
  async (isStatic) => {
    const grove = createGrove();
    const eid = grove.plant({
      species: await grove.species('baked'),
      position: [0, -5, -15],
      static: isStatic,
    });
    const before = grove.draw();
    expect(grove.letters(before).join('')).toContain('w');
    const { width, pivotX, pivotY, roll } = grove.Billboard;
    [width[eid], pivotX[eid], pivotY[eid], roll[eid]] = [3, 1, 0, 0.7];
    touch(grove.world, eid);
    expect(grove.draw()).toEqual(before);
  },
);
