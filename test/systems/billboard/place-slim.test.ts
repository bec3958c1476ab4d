import {
  addBillboards,
  Blend,
  Facing,
  getBillboardMatrix,
  getStatistics,
  getVisible,
  pick,
  touch,
} from 'bitecs-billboards';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  between,
  check,
  createQuadSource,
  createRiggedScene,
  rigs,
  seeds,
} from '../../support/arbitraries.ts';
import { drawnCorners, drawOrder } from '../../support/inside.ts';
import { createRandom } from '../../support/random.ts';
import { cornersOf, lengthOf, minus, project, touchesView, type Vector } from '../../support/reference.ts';
import { createScene } from '../../support/world.ts';

/** Enough for slim records to pay. */
const CROWD = 8000;

test('a slim record moves no corner by more than half a pixel, behind any camera', async () => {
  const moves: number[] = [];
  const property = fc.property(rigs, seeds, between(0, 2), (rig, seed, power) => {
    const scene = createRiggedScene(rig, CROWD + 400, 4000);
    const { random, some, quad } = createQuadSource(seed);
    for (let nth = 0; nth < 300; nth++) {
      const [[x, y], depth] = [some(2, 1), rig.near + 10 ** random(-1, 3.5)];
      const position = scene.pointAt(x, y, depth);
      const pixel = lengthOf(minus(scene.pointAt(x, y + 2 / rig.viewport.height, depth), position));
      scene.spawn({
        ...quad(position, pixel * 10 ** random(-0.5, power)),
        roll: 0,
        ...(nth % 2 && { pivot: [0.5, 0.5] }),
      });
    }
    const exact = drawnCorners(scene.tick());
    addBillboards(scene.world, CROWD, { layers: 0 });
    const shared = drawnCorners(scene.tick());
    expect([...shared.keys()].sort((a, b) => a - b)).toEqual([...exact.keys()]);

    const { width, height } = rig.viewport;
    const toPixels = ([x, y, , w]: Vector) => [(x / w) * (width / 2), (y / w) * (height / 2)];
    for (const [eid, { corners, way }] of shared) {
      if (way !== 'slim') continue;
      corners.forEach((corner, nth) => {
        const [before, after] = [exact.get(eid)!.corners[nth], corner].map((each) =>
          project(scene.clipFromEye, each),
        );
        if (touchesView([before])) moves.push(lengthOf(minus(toPixels(before), toPixels(after))));
      });
    }
  });
  await check(40, property);
  expect(moves.length).toBeGreaterThan(2000);
  expect(moves.reduce((a, b) => Math.max(a, b))).toBeGreaterThan(0.02);
  expect(moves.reduce((a, b) => Math.max(a, b))).toBeLessThanOrEqual(0.5);
});

/** Specks that are slim, and every tenth a large or a Static one that isn't. */
function createSwarm(blendAt: (nth: number) => Blend) {
  const scene = createScene({ position: [0, 0, 300] }, 2 * CROWD);
  const random = createRandom(2);
  const ids = Array.from({ length: 1.2 * CROWD }, (_, nth) =>
    scene.spawn({
      position: [random(-90, 90), random(-90, 90), Math.round(random(-90, 90))],
      size: nth % 20 ? 2 : 200,
      static: nth % 20 === 10,
      blend: blendAt(nth),
    }),
  );
  const distance = (eid: number) =>
    Math.fround(Math.hypot(scene.Transform.x[eid], scene.Transform.y[eid], scene.Transform.z[eid] - 300));
  const backToFront = (some: number[]) => some.toSorted((a, b) => distance(b) - distance(a) || a - b);
  return { ...scene, ids, backToFront };
}

test('slim, large and Static billboards share one order, and the solid ones keep out of it', () => {
  const { ids, tick, backToFront, BlendMode } = createSwarm(
    (nth) => [Blend.Alpha, Blend.Add, Blend.Cutout][nth % 3],
  );
  const ways = new Set(
    drawnCorners(tick())
      .values()
      .map(({ way }) => way),
  );
  expect([...ways]).toEqual(expect.arrayContaining(['slim', 'own matrix', 'shared rotation']));
  expect(drawOrder(tick()).ids).toEqual(
    backToFront(ids.filter((eid) => BlendMode.mode[eid] !== Blend.Cutout)),
  );
  expect(getVisible(tick()).sort((a, b) => a - b)).toEqual(ids);
});

test.each([
  [Blend.Add, Blend.Brighten],
  [Blend.Modulate, Blend.Multiply],
])(
  'modes %i and %i go unsorted in one draw, until one Static billboard of another mode joins them',
  (first, second) => {
    const { world, ids, tick, backToFront, BlendMode } = createSwarm((nth) => (nth % 3 ? first : second));
    const unsorted = drawOrder(tick());
    expect(unsorted.draws).toBe(1);
    expect(unsorted.ids).not.toEqual(backToFront(ids));
    expect(backToFront(unsorted.ids)).toEqual(backToFront(ids));
    BlendMode.mode[ids[10]] = Blend.Alpha;
    touch(world, ids[10]);
    expect(drawOrder(tick()).ids).toEqual(backToFront(ids));
  },
);

test('a slim billboard is picked where it shows, and a bad number in any column hides it alone', () => {
  const scene = createScene({ position: [0, 0, 100] }, CROWD + 10);
  const { world, tick, Transform, Billboard, BlendMode } = scene;
  addBillboards(world, CROWD, {});
  const eid = scene.spawn({ position: [20, 0, 0], size: [2, 4], pivot: [0.5, 0], facing: Facing.AxisY });
  const { corners, way } = drawnCorners(tick()).get(eid)!;
  const matrix = getBillboardMatrix<number[]>([], world, eid);
  const exact = cornersOf({
    right: matrix.slice(0, 3),
    up: matrix.slice(4, 7),
    centre: minus(matrix.slice(12, 15), [0, 0, 100]),
  });
  expect(way).toBe('slim');
  expect(lengthOf(minus(corners[0], exact[0]))).toBeLessThan(0.05);
  expect([47, 49, 51].map((y) => pick(world, 67.3, y)?.eid)).toEqual([eid, eid, undefined]);

  const { x, y, z, scaleX, scaleY } = Transform;
  const { width, height, pivotX, pivotY, roll, red, green, blue, opacity } = Billboard;
  for (const column of [
    x,
    y,
    z,
    scaleX,
    scaleY,
    width,
    height,
    pivotX,
    pivotY,
    roll,
    red,
    green,
    blue,
    opacity,
    BlendMode.cutoff,
    BlendMode.sortBias,
  ]) {
    const good = column[eid];
    for (column[eid] of [Number.NaN, Infinity])
      expect(getStatistics(tick())).toMatchObject({ visible: CROWD, skipped: 1 });
    column[eid] = good;
  }
});
