import { removeComponent } from 'bitecs';
import {
  addMarker,
  addVisibleRange,
  Facing,
  getMarkerStores,
  getStatistics,
  getVisibleRangeStores,
  pick,
  setCamera,
} from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { auditClusters } from '../../support/inside.ts';
import { createScene, expectNear } from '../../support/world.ts';

/** 100 px for 90°: at depth d, a pixel is d / 50 units. */
const WIDE = { fovY: Math.PI / 2 };

describe.each([
  ['perspective', WIDE],
  ['orthographic', { orthoHeight: 7 }],
])('under a %s lens', (_, lens) => {
  test.each([5, 500].flatMap((depth) => [1, 1.5, 3].map((ratio) => [depth, ratio])))(
    'a 32 px marker at depth %d and pixel ratio %d is hit 15 px from its centre and missed at 17',
    (depth, pixelRatio) => {
      const viewport = { width: 200 * pixelRatio, height: 100 * pixelRatio };
      const { world, spawn, tick } = createScene({ ...lens, viewport, pixelRatio });
      const eid = spawn({ position: [0, 0, -depth], size: 32 });
      addMarker(world, eid, { inPixels: true });
      tick();
      for (const [x, y] of [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ]) {
        expect(pick(world, 100 + 15 * x, 50 + 15 * y)?.eid).toBe(eid);
        expect(pick(world, 100 + 17 * x, 50 + 17 * y)).toBeNull();
      }
    },
  );

  test('a depth offset stops short of the near plane', () => {
    const { world, spawn, basis, visible } = createScene({ ...lens, near: 1 });
    const eid = spawn({ position: [0, 0, -3], facing: Facing.View });
    addMarker(world, eid, { depthOffset: 50 });
    expectNear(basis(eid).centre, [0, 0, -1.001]);
    expect(visible()).toEqual([eid]);
  });
});

test('a marker keeps its pixels at the edge of the view', () => {
  const { world, spawn, tick } = createScene(WIDE);
  const eid = spawn({ position: [8, 8, -10], size: 10 });
  addMarker(world, eid, { inPixels: true });
  tick();
  expectNear(pick(world, 94, 6)!.uv, [0.9, 0.9]);
});

test('limits on the height hold the width in proportion', () => {
  const { world, spawn, basis, Transform } = createScene(WIDE);
  const eid = spawn({ size: [2, 1] });
  addMarker(world, eid, { minPixels: 5, maxPixels: 20 });
  for (const [depth, height] of [
    [1, 0.4],
    [5, 1],
    [100, 10],
  ]) {
    Transform.z[eid] = -depth;
    expectNear([basis(eid).right[0], basis(eid).up[1]], [2 * height, height]);
  }
});

test('offsets lie in the plane of the quad, and neither roll nor scale moves them', () => {
  const { world, spawn, basis } = createScene({ ...WIDE, position: [10, 0, 0], target: [0, 0, 0] });
  const eid = spawn({ roll: 1, scale: 3 });
  addMarker(world, eid, { offset: [1, 2], pixelOffset: [10, -5] });
  expectNear(basis(eid).centre, [0, 1, -3]);
});

test('scale by distance multiplies the size and the offset', () => {
  const { world, spawn, basis, Transform } = createScene();
  const eid = spawn();
  addMarker(world, eid, { offset: [1, 0], scaleByDistance: { near: 10, far: 20, from: 2, to: 0.5 } });
  for (const [depth, scale] of [
    [5, 2],
    [15, 1.25],
    [90, 0.5],
  ]) {
    Transform.z[eid] = -depth;
    expectNear([basis(eid).up[1], basis(eid).centre[0]], [scale, scale]);
  }
});

test('culling follows the marker, not the position', () => {
  const { world, spawn, visible } = createScene(WIDE);
  const [movedIn, movedOut, grown, behind] = [
    [30, -10],
    [0, -10],
    [12, -10],
    [0, 10],
  ].map(([x, z]) => spawn({ position: [x, 0, z] }));
  addMarker(world, movedIn, { offset: [-30, 0], inPixels: true });
  addMarker(world, movedOut, { pixelOffset: [0, 200] });
  addMarker(world, grown, { minPixels: 40 });
  addMarker(world, behind, { minPixels: 4000, inPixels: true });
  expect(visible()).toEqual([movedIn, grown]);
});

test('a marker follows a change of pixel ratio, and is plain again without its component', () => {
  const { world, camera, spawn, basis } = createScene(WIDE);
  const eid = spawn({ position: [0, 0, -5], size: 10 });
  addMarker(world, eid, { inPixels: true });
  expectNear(basis(eid).up, [0, 1, 0]);
  setCamera(world, camera, { pixelRatio: 2 });
  expectNear(basis(eid).up, [0, 2, 0]);
  removeComponent(world, eid, getMarkerStores(world).Marker);
  expectNear(basis(eid).up, [0, 10, 0]);
});

test('of two ranges that meet, exactly one shows', () => {
  const { world, camera, spawn, visible, Transform } = createScene();
  const [close, distant] = [spawn(), spawn()];
  addVisibleRange(world, close, { far: 10 });
  addVisibleRange(world, distant, { near: 10, far: 50 });
  const at = (distance: number) => ((Transform.z[camera] = distance), visible());
  expect([1, 9.99, 10, 49, 50].map(at)).toEqual([[close], [close], [distant], [distant], []]);
  expect(getStatistics(world)).toEqual({ visible: 0, culled: 2, skipped: 0 });
});

test('a marker that is out of range still has its matrix', () => {
  const { world, spawn, basis } = createScene(WIDE);
  const eid = spawn({ position: [0, 0, -50], size: 10 });
  addVisibleRange(world, eid, { far: 5 });
  addMarker(world, eid, { inPixels: true });
  expectNear(basis(eid).up, [0, 10, 0]);
});

test('a mistake in a call is named and changes nothing', () => {
  const { world, spawn, Billboard } = createScene();
  const eid = spawn();
  const mark = (options: object) => () => addMarker(world, eid, { inPixels: true, ...options });
  expect(mark({ minPixels: 9, maxPixels: 4 })).toThrow('maxPixels is 4');
  expect(mark({ offset: [1, 2, 3] })).toThrow('offset has 3 numbers');
  expect(mark({ fadeByDistance: { near: 5, far: 1 } })).toThrow('fadeByDistance.far is 1');
  expect(mark({ scaleByDistance: [1, 2] })).toThrow('scaleByDistance.near');
  expect(mark({ onTop: 'yes' })).toThrow('onTop is "yes"');
  expect(mark({ pixels: 3 })).toThrow('no option "pixels"');
  expect(() => addVisibleRange(world, eid, { near: 5, far: 2 })).toThrow('far is 2');
  expect(getMarkerStores(world).Marker.inPixels[eid]).toBe(0);
  expect(getVisibleRangeStores(world).VisibleRange.near[eid]).toBe(0);
  expect(Billboard.facing[eid]).toBe(Facing.Point);
});

test('Static markers in pixels are culled by their range, and show exactly as moving ones do', () => {
  const [moving, still] = [false, true].map((isStatic) => {
    const scene = createScene({}, 3001);
    for (let nth = 0; nth < 2999; nth++) {
      const eid = scene.spawn({
        position: [(nth % 50) * 4 - 100, 0, -Math.floor(nth / 50) * 4],
        size: 40,
        static: isStatic,
      });
      addMarker(scene.world, eid, { inPixels: true, pixelOffset: [60, 0] });
      addVisibleRange(scene.world, eid, { far: 70 });
    }
    return { visible: scene.visible(), clustered: auditClusters(scene.world).members.length };
  });
  expect(moving.visible.length).toBeGreaterThan(50);
  expect(still).toEqual({ visible: moving.visible, clustered: 2999 });
});
