import { addMarker, addStretch, Facing } from 'bitecs-billboards';
import { test } from 'vitest';
import { createScene, expectNear } from '../../support/world.ts';

function stretched(velocity: number[], billboard = {}, marker?: object) {
  const { world, spawn, basis } = createScene({ fovY: Math.PI / 2 });
  const eid = spawn({ position: [0, 0, -5], size: [0.5, 1], ...billboard });
  addStretch(world, eid, { velocity, seconds: 0.5 });
  if (marker) addMarker(world, eid, marker);
  const { right, up, centre } = basis(eid);
  return { axes: [...right, ...up], centre };
}

test('the top leads, and the quad grows by the way that it travels across the view', () => {
  expectNear(stretched([4, 0, 77]).axes, [0, -0.5, 0, 3, 0, 0]);
});

test('a quad that stands still or flies at the eye is left as it is', () => {
  expectNear(stretched([0, 0, 0]).axes, [0.5, 0, 0, 0, 1, 0]);
  expectNear(stretched([0, 0, 9]).axes, [0.5, 0, 0, 0, 1, 0]);
});

test('with the pivot at the top, the streak trails behind the position', () => {
  expectNear(stretched([4, 0, 0], { pivot: [0.5, 1] }).centre, [-1.5, 0, -5]);
});

test('a quarter roll suits art that points right', () => {
  expectNear(stretched([4, 0, 0], { roll: Math.PI / 2 }).axes, [2.5, 0, 0, 0, 1, 0]);
});

test('off-centre, a View quad that flies straight ahead streaks toward the middle of the screen', () => {
  expectNear(
    stretched([0, 0, -4], { position: [2.5, 0, -5], facing: Facing.View }).axes,
    [0, 0.5, 0, -2, 0, 0],
  );
});

test('the streak of a marker is as long in the world as any other', () => {
  expectNear(stretched([0, 4, 0], { size: 20 }, { inPixels: true }).axes, [2, 0, 0, 0, 4, 0]);
});
