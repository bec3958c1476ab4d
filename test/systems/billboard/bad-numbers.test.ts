import { Blend, Facing, getStatistics, touch } from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { FACINGS } from '../../support/arbitraries.ts';
import { drawnCorners, drawOrder } from '../../support/inside.ts';
import { createScene } from '../../support/world.ts';

const NOT_FINITE = [Number.NaN, Infinity, -Infinity];
const UNKNOWN: Record<string, number[]> = {
  facing: [9, 255],
  mode: [11, 255],
  frame: [1, 2 ** 32 - 1],
  layers: [],
};

/** A column that the facing never reads can do no harm. */
function isRead(column: string, facing: number) {
  if (column.startsWith('rotation')) return facing === Facing.None;
  if (column.startsWith('axis'))
    return [Facing.PointUpright, Facing.Axis, Facing.ViewAxis].includes(facing as 2);
  return column !== 'scaleZ';
}

describe.each([false, true])('with Static %s', (isStatic) => {
  describe.each([{ fovY: 1 }, { orthoHeight: 40 }])('behind the lens %o', (lens) => {
    test.each(FACINGS)(
      'each bad number in each column of %s hides and counts just that billboard',
      (_, facing) => {
        const scene = createScene({ position: [0, 0, 30], ...lens });
        const { world, Transform, Billboard, BlendMode } = scene;
        const ids = [-2, 0, 2].map((x) => scene.spawn({ position: [x, 0, x], facing, static: isStatic }));
        const [first, victim, last] = ids;
        const seen = (eid: number) =>
          drawnCorners(world)
            .get(eid)
            ?.corners.flat()
            .map((part) => Math.round(part * 10) + 0);
        scene.tick();
        const others = [seen(first), seen(last)];

        for (const [name, column] of [Transform, Billboard, BlendMode].flatMap(Object.entries)) {
          const good = column[victim];
          for (const bad of UNKNOWN[name] ?? NOT_FINITE) {
            column[victim] = bad;
            touch(world, victim);
            const skipped = +isRead(name, facing);
            expect(getStatistics(scene.tick()), `${name} ${bad}`).toEqual({
              visible: 3 - skipped,
              culled: 0,
              skipped,
            });
            expect(drawOrder(world).ids).toEqual(skipped ? [first, last] : ids);
            expect([seen(first), seen(last)]).toEqual(others);
          }
          column[victim] = good;
          touch(world, victim);
          expect(scene.visible()).toEqual(ids);
        }
      },
    );
  });

  test('an axis or a rotation of length 0 is a bad number', () => {
    const scene = createScene({ position: [0, 0, 30] });
    scene.Billboard.axisY[scene.spawn({ facing: Facing.Axis, static: isStatic })] = 0;
    scene.Transform.rotationW[scene.spawn({ facing: Facing.None, static: isStatic })] = 0;
    expect(getStatistics(scene.tick())).toEqual({ visible: 0, culled: 0, skipped: 2 });
  });

  test('bad numbers all through a long list leave the rest in order', () => {
    const scene = createScene({ position: [0, 0, 3000] }, 2100);
    const ids = Array.from({ length: 2000 }, (_, z) =>
      scene.spawn({ position: [0, 0, z], blend: Blend.Add, static: isStatic }),
    );
    const isBad = (eid: number) => eid % 7 === 0 || (eid > 500 && eid < 1100);
    for (const eid of ids.filter(isBad)) scene.Transform.x[eid] = NOT_FINITE[eid % 3];
    expect(getStatistics(scene.tick()).skipped).toBe(ids.filter(isBad).length);
    expect(drawOrder(scene.world).ids).toEqual(ids.filter((eid) => !isBad(eid)));
  });

  test('a bad number in the camera shows nothing, until it is mended', () => {
    const scene = createScene({ position: [0, 0, 30] });
    const eid = scene.spawn({ static: isStatic });
    const { Transform, Camera, camera } = scene;
    for (const column of [Transform.x, Transform.rotationW, Camera.fovY, Camera.near, Camera.far]) {
      const good = column[camera];
      column[camera] = Number.NaN;
      expect(scene.visible()).toEqual([]);
      column[camera] = good;
      expect(scene.visible()).toEqual([eid]);
    }
  });

  test.each([
    { width: 0, height: 9 },
    { width: 9, height: 0 },
  ])('a viewport of %o shows nothing', (viewport) => {
    const scene = createScene({ position: [0, 0, 30], viewport });
    scene.spawn({ static: isStatic });
    expect(getStatistics(scene.tick())).toEqual({ visible: 0, culled: 1, skipped: 0 });
  });
});

test('an empty world counts nothing', () => {
  expect(getStatistics(createScene().tick())).toEqual({ visible: 0, culled: 0, skipped: 0 });
});
