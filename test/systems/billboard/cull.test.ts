import { getStatistics, setCamera } from 'bitecs-billboards';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  check,
  createQuadSource,
  createRiggedScene,
  LENSES,
  rigs,
  seeds,
} from '../../support/arbitraries.ts';
import { columnsOf, cornersOf, lengthOf, minus, project, touchesView } from '../../support/reference.ts';
import { createScene } from '../../support/world.ts';

describe.each([false, true])('with Static %s', (isStatic) => {
  test.each(LENSES)('a %s lens keeps every quad that touches its view', async (lens) => {
    let reachedIn = 0;
    const property = fc.property(rigs, seeds, (rig, seed) => {
      const scene = createRiggedScene({ ...rig, lens }, 1400);
      const { random, quad } = createQuadSource(seed);
      const clip = (point: number[]) => project(scene.clipFromEye, minus(point, scene.own.eye));
      // Long runs of billboards in view, and of billboards mostly outside, take different routes through the tick.
      const placed = Array.from({ length: 1300 }, (_, index) => {
        const inView = index >= 300 && index < 1000 && index % 8 > 0;
        const spread = inView ? 0.9 : 1.6;
        const depth = inView
          ? random(20, 300)
          : [random(-5, 10), random(5, 300), random(390, 420)][index % 3];
        const shape = quad(
          scene.pointAt(random(-spread, spread), random(-spread, spread), depth),
          random(0.5, 12),
        );
        return { shape, eid: scene.spawn({ ...shape, static: isStatic }) };
      });
      const kept = new Set(scene.visible());
      const dropped = placed.filter(({ shape, eid }) => {
        const columns = columnsOf(shape, scene.head);
        if (columns.sine < 1e-3 || !touchesView(cornersOf(columns).map(clip))) return false;
        if (!touchesView([clip(shape.position)])) reachedIn++;
        return !kept.has(eid);
      });
      expect(dropped).toEqual([]);
    });
    await check(6, property);
    expect(reachedIn).toBeGreaterThan(200);
  });

  test('quads well beyond any one side of the view are culled', async () => {
    const property = fc.property(rigs, seeds, (rig, seed) => {
      const scene = createRiggedScene({ ...rig, lens: rig.hostView ? 'perspective' : 'orthographic' });
      const { quad } = createQuadSource(seed);
      const places = [
        [0, 0, 100],
        [3, 0, 100],
        [-3, 0, 100],
        [0, 3, 100],
        [0, -3, 100],
        [0, 0, -9],
        [0, 0, 420],
      ];
      const half = Math.min(
        ...[
          [1, 0],
          [0, 1],
        ].map(([x, y]) => lengthOf(minus(scene.pointAt(x, y, 100), scene.pointAt(0, 0, 100)))),
      );
      const size = Math.min(half / 20, 0.1);
      const ids = places.map(([x, y, depth]) =>
        scene.spawn({ ...quad(scene.pointAt(x, y, depth), size), static: isStatic }),
      );
      expect(scene.visible()).toEqual([ids[0]]);
    });
    await check(40, property);
  });

  test('a quad whose pivot lies outside the view is kept while its body reaches in', () => {
    const scene = createScene({ position: [0, 0, 10], orthoHeight: 20 });
    const eid = scene.spawn({ position: [-13.5, 0, 0], size: [4, 4], pivot: [0, 0.5], static: isStatic });
    expect(scene.visible()).toEqual([eid]);
  });

  test('a camera sees the billboards whose layers share a bit with its own', () => {
    const scene = createScene({ position: [0, 0, 10] });
    const [, one, both, top] = [0, 1, 3, 1 << 31].map((layers) => scene.spawn({ layers, static: isStatic }));
    const through = (layers: number) => {
      setCamera(scene.world, scene.camera, { layers });
      return scene.visible();
    };
    expect(scene.visible()).toEqual([one, both, top]);
    expect([2, 1 << 31, 2 ** 31, ~1, 0].map(through)).toEqual([[both], [top], [top], [both, top], []]);
  });

  test('every billboard counts as visible, culled or skipped', () => {
    const scene = createScene({ position: [0, 0, 10] });
    scene.spawn({ static: isStatic });
    scene.spawn({ layers: 0, static: isStatic });
    scene.spawn({ position: [0, 0, 50], size: 0.1, static: isStatic });
    scene.Billboard.red[scene.spawn({ static: isStatic })] = Number.NaN;
    expect(getStatistics(scene.tick())).toEqual({ visible: 1, culled: 2, skipped: 1 });
  });
});
