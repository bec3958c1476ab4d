import { addMarker, addVisibleRange, Blend, Facing } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { BLUE, createStage, expectColor, GREEN, RED } from '../../support/stage.ts';

const count = (picture: string[], letter: string) => picture.join('').split(letter).length - 1;

test.each([
  ['perspective', {}],
  ['orthographic', { orthoHeight: 3 }],
])('under a %s lens, a 32 px marker is 32 px at depth 5 and at depth 500', (_, camera) => {
  const stage = createStage({ pixels: 80, camera: { ...camera, pixelRatio: 2 } });
  const eid = stage.spawn({ size: 32, color: RED });
  addMarker(stage.world, eid, { inPixels: true });
  for (const depth of [5, 500]) {
    stage.Transform.z[eid] = -depth;
    const picture = stage.render();
    expect([count(picture, 'r'), count([picture[40]], 'r')]).toEqual([64 * 64, 64]);
  }
});

test('a depth offset shows the whole of a marker on the ground, at the same size', () => {
  const stage = createStage({ pixels: 32, camera: { position: [0, 3, 3], target: [0, 0, 0] } });
  const marker = stage.spawn({ z: 0, size: 2, facing: Facing.View, color: RED });
  const whole = count(stage.render(), 'r');
  stage.spawn({
    z: 0,
    size: 99,
    facing: Facing.None,
    rotation: [1, 0, 0, 1],
    blend: Blend.Opaque,
    color: GREEN,
  });
  expect(count(stage.render(), 'r')).toBe(whole / 2);
  addMarker(stage.world, marker, { depthOffset: 1.1 });
  expect(count(stage.render(), 'r')).toBe(whole);
});

test('a snapped image stays sharp wherever it is', () => {
  const stage = createStage({ pixels: 15 });
  const frame = stage.image(4, 4, (x, y) => ((x + y) % 2 ? [255, 255, 255, 255] : [0, 0, 0, 255]));
  const eid = stage.spawn({ z: -7, size: 4, frame });
  addMarker(stage.world, eid, { inPixels: true, snap: true, depthOffset: 2 });
  for (const place of [0, 0.3, -1.77, 3.14]) {
    stage.Transform.x[eid] = stage.Transform.y[eid] = place;
    const reds = stage.draw().filter((_, byte) => byte % 4 === 0);
    expect([reds.filter((red) => red > 252).length, reds.filter((red) => red > 3).length]).toEqual([8, 8]);
  }
});

test.each(Object.entries(Blend))(
  '%s: on top looks as in front does, and fades by distance as by opacity',
  (_, blend) => {
    const stage = createStage({ pixels: 8 });
    const wall = stage.spawn({ z: -20, size: 99, blend: Blend.Opaque, color: [0.6, 0.4, 0.2] });
    const frame = stage.image(1, 1, () => [50, 100, 200, 160]);
    const eid = stage.spawn({ z: -10, size: 99, frame, blend, opacity: 0.25 });
    const expected = stage.draw();
    stage.Transform.z[wall] = -2;
    stage.Billboard.opacity[eid] = 1;
    addMarker(stage.world, eid, { onTop: true, fadeByDistance: { near: 5, far: 15 } });
    addVisibleRange(stage.world, eid, { far: 12, fade: 4 });
    expect(stage.draw()).toEqual(expected);
  },
);

test('markers on top keep their own order, whatever their blend modes', () => {
  const stage = createStage();
  for (const [z, color, blend] of [
    [-5, RED, Blend.Alpha],
    [-6, GREEN, Blend.Opaque],
  ] as const)
    addMarker(stage.world, stage.spawn({ z, screenFraction: z === -5 ? 0.5 : 1, color, blend }), {
      onTop: true,
    });
  stage.spawn({ screenFraction: 1, color: BLUE });
  expect(stage.render()).toEqual(['gggg', 'grrg', 'grrg', 'gggg']);
});

test('a range fades in past its near limit', () => {
  const stage = createStage();
  addVisibleRange(stage.world, stage.spawn({ z: -6, size: 99, color: RED }), { near: 5, fade: 4 });
  expectColor(stage.color(), [0.25, 0, 0]);
});
