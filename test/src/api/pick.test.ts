import { addEntity, removeEntity } from 'bitecs';
import {
  addBillboards,
  addCamera,
  addMarker,
  Blend,
  Facing,
  pick,
  pickRay,
  pickRectangle,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { addMask } from '../../support/images.ts';
import { createRandom } from '../../support/random.ts';
import { createScene, expectNear } from '../../support/world.ts';

/** 100 px for 90°: at depth 5, a unit is 10 px. */
const WIDE = { fovY: Math.PI / 2 };
const sorted = (ids: number[]) => ids.toSorted((a, b) => a - b);

test.each(Object.entries(Blend))(
  'a pick passes through the clear half of a %s quad, unless it is opaque',
  (_, blend) => {
    const { world, spawn, tick } = createScene(WIDE);
    const frame = addMask(world, 8, 8, (x) => (x < 4 ? 0 : 255));
    const front = spawn({ position: [0, 0, -5], size: 4, frame, blend });
    const back = spawn({ position: [0, 0, -10], size: 9, blend: Blend.Opaque });
    tick();
    expect([40, 60].map((x) => pick(world, x, 50)?.eid)).toEqual([
      blend === Blend.Opaque ? front : back,
      front,
    ]);
  },
);

test('a hit has its distance, uv and point, exactly, far from the origin', () => {
  const { world, spawn, tick } = createScene({ ...WIDE, position: [5e6, 0, 0], far: Infinity });
  spawn({ position: [5e6, 0, -5], size: 4, scale: [-1, 1, 1] });
  tick();
  for (const hit of [pick(world, 60, 35), pickRay(world, [5e6, 0, 0], [2, 3, -10])])
    expectNear(
      [hit!.distance, ...hit!.uv, ...hit!.point],
      [Math.hypot(1, 1.5, 5), 0.25, 0.875, 5e6 + 1, 1.5, -5],
    );
});

test('what was trimmed away is missed, and uv runs over the untrimmed image', () => {
  const { world, spawn, tick } = createScene(WIDE);
  const frame = addMask(world, 20, 32, undefined, { trim: { x: 2, y: 0, width: 32, height: 32 } });
  const eid = spawn({ position: [0, 0, -5], size: 3.2, frame, blend: Blend.Opaque });
  tick();
  expect([-14.5, -13.5, 5.5, 6.5].map((x) => pick(world, 50 + x, 50)?.eid)).toEqual([
    undefined,
    eid,
    eid,
    undefined,
  ]);
  expectNear(pick(world, 50, 50)!.uv, [0.5, 0.5]);
  expect([5.5, 6.5].map((x) => pickRectangle(world, 50 + x, 0, 100, 100))).toEqual([[eid], []]);
});

test('cutoff, minAlpha, opacity and layers each let a pick through', () => {
  const { world, spawn, tick, BlendMode, Billboard } = createScene(WIDE);
  const eid = spawn({ position: [0, 0, -5], frame: addMask(world, 2, 2, () => 102), layers: 2 });
  const hits = (options = {}) => pick(tick(), 50, 50, options) !== null;
  expect([hits(), hits({ minAlpha: 0.5 }), hits({ layers: 1 }), hits({ layers: 6 })]).toEqual([
    true,
    false,
    false,
    true,
  ]);
  BlendMode.mode[eid] = Blend.Cutout;
  expect(hits()).toBe(false);
  BlendMode.cutoff[eid] = 0.4;
  expect(hits({ minAlpha: 1 })).toBe(true);
  Billboard.opacity[eid] = 0;
  expect([hits(), pickRectangle(world, 0, 0, 100, 100)]).toEqual([false, []]);
});

test('what the near and far planes cut off is missed', () => {
  const { world, spawn, tick } = createScene({ orthoHeight: 10, near: 4, far: 6 });
  const rotation = [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)];
  const eid = spawn({ position: [0, 0, -5], size: 9, facing: Facing.None, rotation });
  tick();
  expect([39, 41, 59, 61].map((x) => pick(world, x, 50)?.eid)).toEqual([undefined, eid, eid, undefined]);
  expect(pickRectangle(world, 61, 0, 100, 100)).toEqual([]);
  expectNear([pick(world, 55, 20)!.distance], [5.5]);
});

test('a ray from elsewhere stops at the first quad in its own way, or at one on top', () => {
  const { world, spawn, tick } = createScene(WIDE);
  const [near, middle, far] = [-5, -6, -7].map((z) => spawn({ position: [0, 0, z] }));
  tick();
  expect(pickRay(world, [0, 0, -20], [0, 0, 1])?.eid).toBe(far);
  expect(pickRay(world, [0, 0, -5.5], [0, 0, -1])?.eid).toBe(middle);
  expect(pickRay(world, [0, 0, -8], [0, 0, -1])).toBeNull();
  addMarker(world, near, { onTop: true });
  expect(pickRay(tick(), [0, 0, -20], [0, 0, 1])?.eid).toBe(near);
});

test('a rectangle takes what overlaps it, not what only passes its corner', () => {
  const { world, spawn, tick } = createScene(WIDE);
  const diamond = spawn({ position: [0, 0, -5], size: 2 * Math.SQRT2, roll: Math.PI / 4 });
  const hiddenBehind = spawn({ position: [0, 0, -50] });
  spawn({ position: [0, 0, -5], scale: [0, 1, 1] });
  tick();
  expect(sorted(pickRectangle(world, 900, 900, -900, -900))).toEqual([diamond, hiddenBehind]);
  expect(pickRectangle(world, 59, 59, 90, 90)).toEqual([diamond]);
  expect(pickRectangle(world, 61, 61, 90, 90)).toEqual([]);
  expect(pickRectangle(world, 55, 55, 55, 55)).toEqual([diamond]);
  expect(pickRectangle(world, 101, 0, 200, 100)).toEqual([]);
});

test('Static billboards are picked as moving ones are', () => {
  const random = createRandom(3);
  const positions = Float32Array.from({ length: 15_000 }, (_, part) =>
    part % 3 === 1 ? 0 : random(-300, 300),
  );
  const [still, moving] = [true, false].map((isStatic) => {
    const { world, tick } = createScene({ position: [0, 60, 400], target: [0, 0, 0] }, 5010);
    addBillboards(world, 5000, { positions, size: 4, facing: Facing.AxisY, static: isStatic });
    return tick();
  });
  // A far cluster shares a rotation, and is picked as it is drawn: up to half a pixel from where it would be.
  const nudges = Array.from({ length: 21 }, (_, step) => step / 20 - 0.5);
  const points = Array.from({ length: 300 }, (_, index) => [index / 3, 45 + (index % 20)]);
  const hits = points.map(([x, y]) => pick(still, x, y)?.eid);
  const differing = points.filter(([x, y], nth) => pick(moving, x, y)?.eid !== hits[nth]);
  expect(new Set(hits).size).toBeGreaterThan(100);
  expect(differing.length).toBeLessThan(4);
  for (const [x, y] of differing)
    expect(nudges.map((nudge) => pick(moving, x + nudge, y)?.eid)).toContain(pick(still, x, y)?.eid);
  expect(pickRectangle(moving, 30, 45, 60, 52).length).toBeGreaterThan(100);
  expect(sorted(pickRectangle(still, 30, 45, 60, 52))).toEqual(sorted(pickRectangle(moving, 30, 45, 60, 52)));
});

test('nothing is hit outside the viewport, in one of no size, or once it has been removed', () => {
  const viewport = { width: 100, height: 100 };
  const { world, spawn, tick } = createScene({ viewport });
  const eid = spawn({ position: [0, 0, -5], size: 99 });
  expect(pick(tick(), -1, 50)).toBeNull();
  viewport.width = 0;
  expect([pick(tick(), 0, 50), pickRectangle(world, 0, 0, 9, 9)]).toEqual([null, []]);
  viewport.width = 100;
  expect(pick(tick(), 50, 50)?.eid).toBe(eid);
  removeEntity(world, eid);
  expect(pick(world, 50, 50)).toBeNull();
});

test('mistakes are named', () => {
  const { world, tick } = createScene();
  expect(pick(world, 0, 0)).toBeNull();
  expect(() => pick(tick(), NaN, 0)).toThrow('x is NaN');
  expect(() => pickRay(world, [0, 0, 0], [0, 0, 0])).toThrow('direction has length 0');
  addCamera(world, addEntity(world), { viewport: { width: 1, height: 1 } });
  expect(() => pick(tick(), 0, 0)).toThrow('2 cameras');
});

test.each([false, true])("an id's new owner is not hit where the old one stood (Static: %s)", (isStatic) => {
  const { world, spawn, tick } = createScene();
  const old = spawn({ position: [0, 0, -5], static: isStatic });
  tick();
  removeEntity(world, old);
  expect(spawn({ position: [0, 0, -50], size: 9, static: isStatic })).toBe(old);
  expect([pick(world, 50, 50), pickRectangle(world, 0, 0, 99, 99)]).toEqual([null, []]);
  expect(pick(tick(), 50, 50)?.distance).toBeCloseTo(50);
});
