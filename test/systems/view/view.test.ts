import { addComponent, addEntity } from 'bitecs';
import {
  addCamera,
  type CameraOptions,
  getStatistics,
  getVisible,
  pick,
  pickRectangle,
  setCamera,
  touch,
} from 'bitecs-billboards';
import { mat4 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { drawOrder } from '../../support/inside.ts';
import { createScene, expectNear } from '../../support/world.ts';

function addView(scene: ReturnType<typeof createScene>, options: CameraOptions) {
  const eid = addEntity(scene.world);
  addCamera(scene.world, eid, { viewport: { width: 100, height: 100 }, ...options });
  return eid;
}

test('both eyes see a billboard that faces the head', () => {
  const scene = createScene();
  const head = addEntity(scene.world);
  addComponent(scene.world, head, scene.Transform);
  scene.Transform.z[head] = 0.5;
  const eid = scene.spawn();
  for (const x of [-0.032, 0.032]) {
    const eye = addView(scene, { position: [x, 0, 0.5] });
    expect(scene.basis(eid, eye).look[0]).toBeCloseTo(x / Math.hypot(x, 0.5));
    setCamera(scene.world, eye, { faceToward: head });
    expectNear(scene.basis(eid, eye).look, [0, 0, 1]);
  }
});

test.for([{}, { orthoHeight: 5 }])('a second pass keeps the facing of the main camera (lens %o)', (lens) => {
  const scene = createScene({ position: [10, 0, 0], target: [0, 0, 0] });
  const pass = addView(scene, {
    position: [0, 10, 10],
    target: [0, 0, 0],
    faceToward: scene.camera,
    ...lens,
  });
  const eid = scene.spawn();
  for (const camera of [scene.camera, pass]) expectNear(scene.basis(eid, camera).look, [1, 0, 0]);
});

test('each camera keeps the billboards of its own layers', () => {
  const scene = createScene({ layers: 0b01 });
  const map = addView(scene, { layers: 0b10 });
  const [tree, icon, player] = [0b01, 0b10, 0b11].map((layers) =>
    scene.spawn({ position: [0, 0, -5], layers }),
  );
  expect([scene.visible(), scene.visible(map)]).toEqual([
    [tree, player],
    [icon, player],
  ]);
});

test.for([false, true])('an off-centre lens culls by its own edges (static: %s)', (isStatic) => {
  const scene = createScene({ projection: mat4.frustum([], 1, 3, -1, 1, 1, 1e4) });
  const [, inside] = [0, 2000, 4000].map((x) => scene.spawn({ position: [x, 0, -1000], static: isStatic }));
  expect(scene.visible()).toEqual([inside]);
});

test.for([{ far: Infinity }, { projection: mat4.perspective([], 1, 1, 0.1, Infinity) }])(
  'an infinite lens keeps the far and drops what is behind (%#)',
  (lens) => {
    const scene = createScene(lens);
    const [far] = [-1e12, 5].map((z) => scene.spawn({ position: [0, 0, z] }));
    expect(scene.visible()).toEqual([far]);
  },
);

test.each([false, true])(
  'a write after the tick changes no answer until the next one (Static: %s)',
  (isStatic) => {
    const { world, spawn, tick, Transform, Billboard, BlendMode } = createScene();
    const eid = spawn({ position: [0, 0, -500], size: 50, static: isStatic });
    const other = spawn({ position: [0, 0, -510], size: 50, static: isStatic });
    const answers = () => [
      getVisible(world).sort((a, b) => a - b),
      pick(world, 50, 50, { layers: 1 }),
      pickRectangle(world, 0, 0, 99, 99).length,
      getStatistics(world),
    ];
    tick();
    const before = answers();
    [Transform.z[eid], Billboard.layers[eid], Billboard.opacity[eid], BlendMode.sortBias[eid]] = [
      500, 2, 0, -99,
    ];
    touch(world, eid);
    expect(answers()).toEqual(before);
    expect(drawOrder(world).ids).toEqual([other, eid]);
    expect(getVisible(tick())).toEqual([other]);
  },
);
