import { addComponent, addEntity, removeEntity } from 'bitecs';
import { addCamera, addMarker, type CameraOptions, Facing, getVisible, setCamera } from 'bitecs-billboards';
import { mat4 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { rowOf } from '../../support/snapshot.ts';
import { createScene, expectNear } from '../../support/world.ts';

/** A scene that tells whether a speck would show, and how the camera is turned. */
function createProbe(options: CameraOptions = {}) {
  const scene = createScene(options);
  const sees = (...position: number[]) => {
    const eid = scene.spawn({ position, size: 1e-3 });
    return scene.visible().includes(eid);
  };
  const back = () => scene.basis(scene.spawn({ facing: Facing.View })).look;
  const change = (changes: CameraOptions) => setCamera(scene.world, scene.camera, changes);
  return { ...scene, sees, back, change };
}

test('the default camera is at the origin and looks along −z through a 60° lens', () => {
  const { sees } = createProbe();
  expect([sees(0, 5.76, -10), sees(0, 5.79, -10), sees(0, 0, 10)]).toEqual([true, false, false]);
});

test('writing to its Transform moves the camera, and target aims it only once', () => {
  const { Transform, camera, sees, back } = createProbe({ position: [0, 0, 10], target: [0, 0, 0] });
  Transform.x[camera] += 100;
  expect([sees(0, 0, 0), sees(100, 0, 0)]).toEqual([false, true]);
  expectNear(back(), [0, 0, 1]);
});

test('near and far bound the view', () => {
  const { sees } = createProbe({ near: 2, far: 20 });
  expect([1.9, 2.1, 19.9, 20.1].map((depth) => sees(0, 0, -depth))).toEqual([false, true, true, false]);
});

test('setCamera changes only what it is given', () => {
  const { Camera, Transform, camera, change } = createProbe({
    position: [1, 2, 3],
    target: [9, 0, 0],
    fovY: 0.5,
    near: 2,
    layers: 6,
  });
  const before = [rowOf(Transform, camera), rowOf(Camera, camera)];
  change({ far: 50, near: undefined });
  expect([rowOf(Transform, camera), rowOf(Camera, camera)]).toEqual([before[0], { ...before[1], far: 50 }]);
});

test('a later target keeps the up that was given before', () => {
  const { change, spawn, basis } = createProbe({ position: [0, -10, 0], target: [0, 0, 0], up: [0, 0, 1] });
  change({ target: [10, -10, 0] });
  expectNear(basis(spawn({ facing: Facing.View })).up, [0, 0, 1]);
});

const LENSES = [
  { options: { fovY: Math.PI / 2 }, top: 10 },
  { options: { orthoHeight: 6 }, top: 3 },
  { options: { projection: mat4.frustum([], -2, 2, -2, 2, 1, 100) }, top: 20 },
];
const PAIRS = LENSES.flatMap((first) =>
  LENSES.filter((last) => last !== first).map((last) => ({ first, last })),
);

test.each(PAIRS)('the last lens given wins, in one call or in two (%#)', ({ first, last }) => {
  const twice = createProbe(first.options);
  twice.change(last.options);
  for (const { sees } of [twice, createProbe({ ...first.options, ...last.options })])
    expect([sees(0, last.top - 0.1, -10), sees(0, last.top + 0.1, -10)]).toEqual([true, false]);
});

test('the last given wins between a pose and a view', () => {
  const view = mat4.lookAt([], [10, 0, 0], [0, 0, 0], [0, 1, 0]);
  const { change, back } = createProbe({ position: [0, 0, 10], view });
  expectNear(back(), [1, 0, 0]);
  change({ position: [0, 0, -10], target: [0, 0, 0] });
  expectNear(back(), [0, 0, -1]);
  change({ view });
  expectNear(back(), [1, 0, 0]);
});

test('view, projection and viewport are read on every tick', () => {
  const [view, projection, viewport] = [
    mat4.create(),
    mat4.perspective(mat4.create(), 1, 1, 1, 50),
    { width: 9, height: 9 },
  ];
  const hosted = createProbe({ view, projection });
  mat4.fromTranslation(view, [-100, 0, 0]);
  mat4.perspective(projection, 1, 1, 1, 500);
  expect([hosted.sees(100, 0, -90), hosted.sees(0, 0, -10)]).toEqual([true, false]);
  const { sees } = createProbe({ viewport });
  expect(sees(10, 0, -10)).toBe(false);
  viewport.width *= 2;
  expect(sees(10, 0, -10)).toBe(true);
});

test.each([
  ["the canvas's own", { viewport: { width: 100, height: 100, clientWidth: 50 } }, 20],
  ['1 without a canvas', { viewport: { width: 100, height: 100 } }, 10],
  ['the one given', { viewport: { width: 100, height: 100, clientWidth: 50 }, pixelRatio: 3 }, 30],
])('the pixel ratio is %s', (_, options, devicePixels) => {
  const { world, spawn, basis } = createScene({ orthoHeight: 100, ...options });
  const eid = spawn({ position: [0, 0, -5], size: 10 });
  addMarker(world, eid, { inPixels: true });
  expectNear(basis(eid).up, [0, devicePixels, 0]);
});

test('one tick serves every camera', () => {
  const { world, camera, spawn, tick } = createScene();
  const behind = addEntity(world);
  addCamera(world, behind, { viewport: { width: 4, height: 4 }, target: [0, 0, 1] });
  const ids = [-5, 5].map((z) => spawn({ position: [0, 0, z] }));
  tick();
  expect([camera, behind].map((each) => getVisible(world, { camera: each }))).toEqual([[ids[0]], [ids[1]]]);
});

test('a camera with a recycled id has nothing of the old one', () => {
  const { world, camera, sees } = createProbe({
    view: mat4.fromTranslation([], [50, 0, 0]),
    orthoHeight: 1,
    layers: 2,
  });
  sees(0, 0, 0);
  removeEntity(world, camera);
  addCamera(world, addEntity(world), { viewport: { width: 4, height: 4 } });
  expect(sees(0, 5, -10)).toBe(true);
});

test('billboards face the camera again once its faceToward is removed, whoever gets that id next', () => {
  const { world, Transform, change, spawn, basis } = createProbe({ position: [0, 0, 10] });
  const [eid, head] = [spawn(), addEntity(world)];
  addComponent(world, head, Transform);
  Transform.x[head] = 10;
  change({ faceToward: head });
  expectNear(basis(eid).look, [1, 0, 0]);
  removeEntity(world, head);
  expect(spawn({ position: [-10, 0, 0] })).toBe(head);
  expectNear(basis(eid).look, [0, 0, 1]);
});

test("a rotation turns the camera, and replaces the host's view", () => {
  const { world, camera, spawn, visible } = createScene({
    view: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  });
  const [ahead, left] = [spawn({ position: [0, 0, -9] }), spawn({ position: [-9, 0, 0] })];
  expect(visible()).toEqual([ahead]);
  setCamera(world, camera, { rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] });
  expect(visible()).toEqual([left]);
});
