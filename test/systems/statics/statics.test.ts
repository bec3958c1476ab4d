import { addComponent, removeComponent, removeEntity } from 'bitecs';
import {
  addBillboard,
  addImage,
  addMarker,
  Blend,
  Facing,
  getStatistics,
  getVisible,
  removeImage,
  setCamera,
  touch,
} from 'bitecs-billboards';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  between,
  check,
  createQuadSource,
  createRiggedScene,
  direction,
  FACINGS,
  type Rig,
  rigs,
  seeds,
} from '../../support/arbitraries.ts';
import { drawnCorners, drawOrder, type Way } from '../../support/inside.ts';
import { lengthOf, minus, plus, project, touchesView, type Vector } from '../../support/reference.ts';
import { createScene } from '../../support/world.ts';

const groves = fc.record({
  rig: rigs,
  seed: seeds,
  axis: fc.oneof(direction(), fc.constant([0, 1, 0])),
  /** In pixels, at the depth of each clump. */
  size: between(0.5, 2.3).map((power) => 10 ** power),
});

type Grove = typeof groves extends fc.Arbitrary<infer Value> ? Value : never;

/** Clumps near and far, tight and loose, in the middle of the view and across its edges. */
function plant({ rig, seed, axis, size }: Grove, facing?: Facing) {
  const scene = createRiggedScene(rig, 1000, 4000);
  const { random, some, quad } = createQuadSource(seed);
  const ids = [0, 1, 2, 3, 4].flatMap((clump) => {
    const depth = rig.near + 10 ** random(clump ? 1 : -1, clump ? 3.5 : 1);
    const [x, y] = some(2, 1.05);
    const centre = scene.pointAt(x, y, depth);
    const pixel = lengthOf(minus(scene.pointAt(x, y + 2 / rig.viewport.height, depth), centre));
    const spread = pixel * 10 ** random(0, 2.3);
    return Array.from({ length: 120 }, () => {
      const shape = quad(plus(centre, some(3, spread)), size * pixel);
      return scene.spawn({
        ...shape,
        axis,
        facing: facing ?? shape.facing,
        sortBias: random() < 0.1 ? pixel : 0,
      });
    });
  });
  const freeze = (some = ids) => {
    for (const eid of some) addComponent(scene.world, eid, scene.Static);
  };
  return { ...scene, ids, freeze };
}

/** The farthest that Static moves a corner on screen, in pixels, for each way of drawing. */
function measureMoves(grove: Grove, facing: Facing, alwaysShare = false) {
  const scene = plant(grove, facing);
  const moving = drawnCorners(scene.tick());
  scene.freeze();
  const still = drawnCorners(scene.tick(), alwaysShare);
  const clip = (corner: Vector) => project(scene.clipFromEye, corner);
  const toPixels = ([x, y, , w]: Vector, { width, height }: Rig['viewport']) => [
    (x / w) * (width / 2),
    (y / w) * (height / 2),
  ];
  const moves: Partial<Record<Way | 'lost', number>> = {};
  for (const [eid, { corners }] of moving) {
    corners.map(clip).forEach((before, nth) => {
      if (!touchesView([before])) return;
      const { corners: after, way = 'lost' as const } = still.get(eid) ?? {};
      const { viewport } = grove.rig;
      const move = after
        ? lengthOf(minus(toPixels(clip(after[nth]), viewport), toPixels(before, viewport)))
        : Infinity;
      moves[way] = Math.max(moves[way] ?? 0, move);
    });
  }
  return moves;
}

const turnsByPlace = (facing: number) => ![Facing.None, Facing.View, Facing.ViewAxis].includes(facing as 0);

test.each(FACINGS)(
  'Static moves no corner of %s by more than half a pixel, behind any camera',
  async (_, facing) => {
    const ways = new Set<string>();
    const property = fc.property(groves, (grove) => {
      for (const [way, move] of Object.entries(measureMoves(grove, facing))) {
        expect(move, way).toBeLessThanOrEqual(0.5);
        ways.add(way);
      }
    });
    await check(30, property);
    expect(ways).toContain('shared rotation');
    if (turnsByPlace(facing)) expect(ways).toContain('own rotation');
  },
);

test.each([Facing.AxisY, Facing.Point, Facing.PointUpright])(
  'seen edge-on, where a shared rotation shows most, facing %i comes near half a pixel and stays under it',
  (facing) => {
    // A unit is a pixel. The row of billboards faces a head far off to the right.
    const scene = createScene({ position: [0, 0, 50], orthoHeight: 100 });
    const { world, Transform } = scene;
    const head = scene.spawn({ layers: 0 });
    setCamera(world, scene.camera, { faceToward: head });
    const row = [-20, 0, 20].map((z) => ({ position: [0, 0, z], size: [40, 1], facing }));
    const pairs = row.map((options) => [scene.spawn(options), scene.spawn({ ...options, static: true })]);
    let most = 0;
    for (Transform.x[head] = 100; Transform.x[head] < 5000; Transform.x[head] *= 1.05) {
      const drawn = drawnCorners(scene.tick());
      for (const [moving, still] of pairs.map((pair) => pair.map((eid) => drawn.get(eid)!.corners))) {
        const moves = moving.map((corner, nth) => lengthOf(minus(corner, still[nth]).slice(0, 2)));
        most = Math.max(most, ...moves);
      }
    }
    expect(most).toBeGreaterThan(0.25);
    expect(most).toBeLessThanOrEqual(0.5);
  },
);

test('the measure of moves does catch a rotation that is shared too near', async () => {
  const moves = (await fc.sample(groves, { seed: 1, numRuns: 10 })).map((grove) =>
    measureMoves(grove, Facing.Point, true),
  );
  expect(Math.max(...moves.map((move) => move['shared rotation'] ?? 0))).toBeGreaterThan(1);
});

test('Static changes neither which billboards are visible nor their order among the moving ones', async () => {
  const property = fc.property(groves, fc.boolean(), fc.boolean(), (grove, sortByDepth, oneFacing) => {
    const scene = plant(grove, oneFacing ? Facing.AxisY : undefined);
    scene.Camera.sortByDepth[scene.camera] = +sortByDepth;
    const visible = scene.visible();
    const order = drawOrder(scene.world).ids;
    scene.freeze(scene.ids.filter((eid) => eid % 7));
    expect(scene.visible()).toEqual(visible);
    // Clusters bring along a few members that lie just outside the view.
    const kept = new Set(visible);
    expect(drawOrder(scene.world).ids.filter((eid) => kept.has(eid))).toEqual(order);
  });
  await check(60, property);
});

test('a Static billboard follows its fields after touch, and freely once Static is removed', () => {
  const scene = createScene();
  const eid = scene.spawn({ position: [0, 0, 500], static: true });
  expect(scene.visible()).toEqual([]);
  scene.Transform.z[eid] = -500;
  touch(scene.world, eid);
  expect(scene.visible()).toEqual([eid]);
  removeComponent(scene.world, eid, scene.Static);
  scene.Transform.z[eid] = 500;
  expect(scene.visible()).toEqual([]);
});

test('addBillboard on a Static billboard needs no touch', () => {
  const scene = createScene();
  const eid = scene.spawn({ position: [0, 0, 500], static: true });
  scene.tick();
  addBillboard(scene.world, eid, { position: [0, 0, -500], blend: Blend.Cutout });
  expect(scene.visible()).toEqual([eid]);
});

test('an id that is recycled between two ticks leaves its cluster', () => {
  const scene = createScene();
  const old = scene.spawn({ position: [0, 0, -500], static: true });
  scene.tick();
  removeEntity(scene.world, old);
  expect(scene.spawn({ position: [0, 0, -5] })).toBe(old);
  expect(getStatistics(scene.tick())).toEqual({ visible: 1, culled: 0, skipped: 0 });
});

test('a Static billboard notices the loss of an image that it shares with a Static marker', () => {
  const scene = createScene({ position: [0, 0, 100] });
  const frame = addImage(scene.world, { width: 1, height: 1, data: [255, 0, 0, 255] });
  addMarker(scene.world, scene.spawn({ frame, static: true }), { inPixels: true });
  scene.spawn({ frame, static: true });
  scene.tick();
  removeImage(scene.world, frame);
  expect(getStatistics(scene.tick())).toEqual({ visible: 0, culled: 0, skipped: 2 });
});

test('getVisible never names a Static billboard that was culled in the last tick and removed since', () => {
  const scene = createScene({ position: [0, 0, 100] });
  const [inside, outside] = [50, 70].map((x) => scene.spawn({ position: [x, 0, 0], static: true }));
  expect(scene.visible()).toEqual([inside]);
  removeEntity(scene.world, outside);
  expect(getVisible(scene.world)).toEqual([inside]);
});
