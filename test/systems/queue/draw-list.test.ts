import { addEntity, removeEntity } from 'bitecs';
import { addBillboards, Blend, setCamera } from 'bitecs-billboards';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { check, seeds } from '../../support/arbitraries.ts';
import { drawOrder } from '../../support/inside.ts';
import { createRandom } from '../../support/random.ts';
import { createScene } from '../../support/world.ts';

type Random = ReturnType<typeof createRandom>;

const KEYS: Record<string, (random: Random, index: number) => number> = {
  'evenly spread': (random) => random(1, 1000),
  'often tied': (random) => Math.floor(random(0, 20)),
  'all equal': () => 7,
  'equal but for one': (_, index) => (index === 1 ? 8 : 7),
  'of both signs': (random) => [0, -0, random(-50, 50)][Math.floor(random(0, 3))],
  'close, with far outliers': (random) => (random() < 0.002 ? random(-1e30, 1e30) : random(10, 10.01)),
  'one float32 step apart': (random) => 1 + Math.floor(random(0, 50)) * 2 ** -23,
  'of every magnitude': (random) => Math.sign(random(-1, 1)) * 10 ** random(-44, 38),
  rising: (_, index) => index,
  falling: (_, index) => -index,
};

/** Back to front, and of two equal keys the higher id last. */
const sorted = (ids: number[], keyOf: (eid: number) => number) =>
  ids.toSorted((a, b) => Math.fround(keyOf(b)) - Math.fround(keyOf(a)) || a - b);

/** Billboards at the eye of an orthographic camera, so that the bias alone is the key. */
function createPile(count: number) {
  const scene = createScene({ orthoHeight: 10, near: -1 }, count + 2);
  const ids = Array.from(addBillboards(scene.world, count));
  return (keyAt: (typeof KEYS)[string], random: Random) => {
    const { sortBias } = scene.BlendMode;
    ids.forEach((eid, index) => {
      sortBias[eid] = -keyAt(random, index);
    });
    const expected = sorted(ids, (eid) => -sortBias[eid]);
    const actual = drawOrder(scene.tick()).ids;
    expect(actual).toHaveLength(count);
    expect(actual.findIndex((eid, place) => eid !== expected[place])).toBe(-1);
  };
}

test.each([1, 2, 12, 13, 64, 255, 256, 257, 1000, 4097, 100_000])(
  '%i keys of any kind sort as by comparison',
  (count) => {
    const expectSorted = createPile(count);
    for (const keyAt of Object.values(KEYS)) expectSorted(keyAt, createRandom(count));
  },
);

test('any mixture of those keys sorts as by comparison', async () => {
  const kinds = fc.subarray(Object.values(KEYS), { minLength: 1 });
  const property = fc.property(fc.integer({ min: 1, max: 1500 }), kinds, seeds, (count, mixed, seed) =>
    createPile(count)(
      (random, index) => mixed[Math.floor(random(0, mixed.length))](random, index),
      createRandom(seed),
    ),
  );
  await check(60, property);
});

describe.each([false, true])('with Static %s', (isStatic) => {
  const lenses = {
    perspective: {},
    orthographic: { orthoHeight: 900 },
    'depth-sorted': { sortByDepth: true },
  };

  test.each(Object.entries(lenses))('a %s camera draws all blend modes in one order', (name, lens) => {
    const scene = createScene({ position: [3, 2, 500], ...lens }, 4000);
    const random = createRandom(3);
    const { x, y, z } = scene.Transform;
    const modes = Object.values(Blend);
    const all = Array.from({ length: 3000 }, (_, index) =>
      scene.spawn({
        position: [random(-50, 50), random(-50, 50), random(-50, 50)].map((part) =>
          index % 2 ? part : Math.round(part / 25),
        ),
        blend: modes[index % modes.length],
        sortBias: index % 5 ? 0 : random(-20, 20),
        static: isStatic && index % 4 > 0,
      }),
    );
    const blended = all.filter(
      (eid) => ![Blend.Opaque, Blend.Cutout].includes(scene.BlendMode.mode[eid] as 0),
    );
    const distance = (eid: number) =>
      name === 'perspective' ? Math.hypot(x[eid] - 3, y[eid] - 2, z[eid] - 500) : 500 - z[eid];
    expect(drawOrder(scene.tick()).ids).toEqual(
      sorted(blended, (eid) => distance(eid) - scene.BlendMode.sortBias[eid]),
    );
  });

  test('turning the head reorders nothing', () => {
    const scene = createScene({ fovY: 2 });
    const [near, far] = [
      [-1, 0, -10],
      [1, 0, -10.2],
    ].map((position) => scene.spawn({ position, size: 4, static: isStatic }));
    for (let degrees = -30; degrees <= 30; degrees += 5) {
      setCamera(scene.world, scene.camera, { target: [Math.tan((degrees * Math.PI) / 180), 0, -1] });
      expect(drawOrder(scene.tick()).ids).toEqual([far, near]);
    }
  });

  test('two quads at one place keep their order while others come and go', () => {
    const scene = createScene({ position: [0, 0, 10] });
    const random = createRandom(4);
    const others = Array.from({ length: 30 }, () => scene.spawn({ static: isStatic }));
    const pair = [scene.spawn({ static: isStatic }), scene.spawn({ static: isStatic })];
    for (let tick = 0; tick < 100; tick++) {
      removeEntity(scene.world, others.splice(Math.floor(random(0, others.length)), 1)[0]);
      others.push(
        tick % 3 ? scene.spawn({ position: [0, 0, tick % 2], static: isStatic }) : addEntity(scene.world),
      );
      expect(drawOrder(scene.tick()).ids.filter((eid) => pair.includes(eid))).toEqual(pair);
    }
  });
});

test('a draw ends only where the blend state changes', () => {
  const { Alpha, Add, Brighten, Darken, Background, Modulate, Multiply, Invert, Screen, Cutout } = Blend;
  const scene = createScene();
  [Alpha, Add, Cutout, Brighten, Background, Darken, Modulate, Multiply, Invert, Screen, Alpha].forEach(
    (blend, index) => {
      scene.spawn({ position: [0, 0, index - 20], blend });
    },
  );
  expect(drawOrder(scene.tick()).draws).toBe(4);
});
