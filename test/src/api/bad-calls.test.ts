import { addEntity, createEntityIndex, createWorld, removeEntity, withVersioning } from 'bitecs';
import {
  addBillboard,
  addBillboards,
  addCamera,
  addFade,
  addImage,
  createBillboardSystem,
  createFadeSystem,
  getBillboardMatrix,
  getStatistics,
  getStores,
  getVisible,
  removeBillboards,
  setCamera,
  setupBillboards,
  touch,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { snapshot } from '../../support/snapshot.ts';
import { createScene } from '../../support/world.ts';

const viewport = { width: 4, height: 4 };
const { NaN: NAN } = Number;

/** The message must match, and go on to a fix. */
function expectRefusal(
  message: RegExp,
  call: (scene: ReturnType<typeof createScene> & { bare: number; eid: number }) => unknown,
) {
  const scene = createScene({ position: [0, 0, 10] }, 8);
  const [eid, bare] = [scene.spawn(), addEntity(scene.world)];
  const before = [snapshot(scene.world), scene.visible()];
  for (const pattern of [message, /\. (Give|Get|Call|Raise|Name|It takes) /])
    expect(() => call({ ...scene, bare, eid })).toThrow(pattern);
  expect([snapshot(scene.world), scene.visible()]).toEqual(before);
}

test.each<[object, RegExp]>([
  [{ facing: 9 }, /facing is 9.*Facing/],
  [{ facing: 'Point' }, /facing is "Point"/],
  [{ blend: 11 }, /blend is 11.*Blend/],
  [{ frame: 1234 }, /Frame 1234 .*addImage/],
  [{ position: [0, NAN, 0] }, /position\[1\] is NaN/],
  [{ position: [1, 2] }, /position has 2 numbers/],
  [{ position: null }, /position is null/],
  [{ rotation: [0, 0, 0, 0] }, /rotation has length 0/],
  [{ scale: Infinity }, /scale is Infinity/],
  [{ size: 1e39 }, /size is 1e\+39/],
  [{ size: ['1', 1] }, /size\[0\] is "1"/],
  [{ pivot: [0, undefined] }, /pivot\[1\]/],
  [{ roll: NAN }, /roll is NaN/],
  [{ axis: [0, 1e-60, 0] }, /axis has length 0/],
  [{ color: '#fff' }, /color/],
  [{ opacity: 255 }, /opacity is 255.*0 to 1/],
  [{ layers: 0.5 }, /layers is 0.5/],
  [{ cutoff: -1 }, /cutoff is -1/],
  [{ sortBias: -Infinity }, /sortBias is -Infinity/],
  [{ static: 'false' }, /static is "false"/],
  [{ colour: [1, 0, 0] }, /no option "colour"/],
])('a billboard with %o is refused, new, changed or in bulk', (mistake, message) => {
  const options = { position: [1, 2, 3], size: 5, ...mistake };
  expectRefusal(message, ({ world, bare }) => addBillboard(world, bare, options));
  expectRefusal(message, ({ world, eid }) => addBillboard(world, eid, options));
  expectRefusal(message, ({ world }) => addBillboards(world, 2, options));
});

test.each<[object, RegExp]>([
  [{ fovY: 60 }, /radians, is 60/],
  [{ fovY: 0 }, /fovY is 0/],
  [{ fovY: null }, /fovY is null/],
  [{ orthoHeight: -1 }, /orthoHeight is -1/],
  [{ near: 0 }, /near is 0/],
  [{ near: 5, far: 5 }, /far is 5 and near is 5/],
  [{ far: null }, /far is null/],
  [{ orthoHeight: 1, far: Infinity }, /far is Infinity/],
  [{ target: [NAN, 0, 0] }, /target\[0\] is NaN/],
  [{ up: [0, 0, 0] }, /up has length 0/],
  [{ view: [1, 0, 0] }, /view has 3 numbers/],
  [{ projection: new Float32Array(16).fill(NAN) }, /projection\[0\] is NaN/],
  [{ viewport: { width: 4 } }, /viewport.height/],
  [{ viewport: { width: -4, height: 4 } }, /viewport.width is -4/],
  [{ pixelRatio: 0 }, /pixelRatio is 0/],
  [{ layers: 2 ** 32 }, /layers is 4294967296/],
  [{ faceToward: 7 }, /Entity 7 does not exist/],
  [{ sortByDepth: 'yes' }, /sortByDepth is "yes"/],
  [{ fov: 1 }, /no option "fov"/],
])('a camera with %o is refused, new or changed', (mistake, message) => {
  const options = { viewport, position: [1, 2, 3], layers: 2, ...mistake };
  expectRefusal(message, ({ world, bare }) => addCamera(world, bare, options));
  expectRefusal(message, ({ world, camera }) => setCamera(world, camera, options));
});

test.each<[unknown, RegExp]>([
  [undefined, /to is/],
  [{}, /to is/],
  [{ to: 2 }, /to is 2/],
  [{ to: 0, from: NAN }, /from is NaN/],
  [{ to: 0, from: 0.5, duration: -1 }, /duration is -1/],
  [{ to: 0, from: 0.5, delay: Infinity }, /delay is Infinity/],
  [{ to: 0, from: 0.5, pingPong: 1.5 }, /pingPong is 1.5/],
  [{ to: 0, seconds: 1 }, /no option "seconds"/],
])('a fade with %o is refused', (options, message) => {
  expectRefusal(message, ({ world, eid }) => addFade(world, eid, options as never));
});

test.each<[unknown, RegExp]>([
  [8, /Entity 8 does not fit capacity 8/],
  [7, /Entity 7 does not exist/],
  [0, /0 is not an entity id/],
  [1.5, /1.5 is not an entity id/],
  [undefined, /undefined is not an entity id/],
])('every call refuses the id %o', (given, message) => {
  const id = given as number;
  expectRefusal(message, ({ world }) => addBillboard(world, id));
  expectRefusal(message, ({ world }) => addCamera(world, id, { viewport }));
  expectRefusal(message, ({ world }) => setCamera(world, id, {}));
  expectRefusal(message, ({ world }) => addFade(world, id, { to: 0 }));
  expectRefusal(message, ({ world }) => touch(world, id));
  expectRefusal(message, ({ world }) => getBillboardMatrix([], world, id));
});

test.each<[number, object, RegExp]>([
  [5, {}, /Entity 8 does not fit capacity 8/],
  [1e9, {}, /count is 1000000000/],
  [-1, {}, /count is -1/],
  [2, { positions: new Float32Array(5) }, /positions has 5 numbers.*6/],
  [2, { sizes: [1, 2, 3] }, /sizes has 3 numbers/],
  [2, { rolls: [0, NAN] }, /rolls\[1\] is NaN/],
  [2, { frames: [0, 77] }, /Frame 77/],
  [2, { rotations: [0, 0, 0, 1, 0, 0, 0, 0] }, /rotations.* has length 0/],
])('a bulk spawn of %i with %o makes none', (count, options, message) => {
  expectRefusal(message, ({ world }) => addBillboards(world, count, options));
});

test('a bulk removal with one bad id removes none', () => {
  expectRefusal(/NaN is not an entity id/, ({ world, eid }) => removeBillboards(world, [eid, NAN]));
});

test('a bulk removal that is given one id instead of a list says so', () => {
  expectRefusal(/ids is 2/, ({ world, eid }) => removeBillboards(world, eid as never));
});

test('an entity of the wrong kind is refused', () => {
  expectRefusal(/Entity 3 is not a camera/, ({ world, bare }) =>
    setCamera(world, bare, { position: [1, 2, 3] }),
  );
  expectRefusal(/Entity 3 is not a billboard/, ({ world, bare }) => getBillboardMatrix([], world, bare));
});

test('an image larger than a page is refused', () => {
  expectRefusal(/4097×1 px.*4096/, ({ world }) =>
    addImage(world, { width: 4097, height: 1, data: new Uint8Array(4097 * 4) }),
  );
});

test('a delta that is no time is refused', () => {
  expectRefusal(/delta is 0.016/, ({ world }) => createFadeSystem(world, { delta: 0.016 as never }));
  for (const seconds of [NAN, -1, undefined])
    expectRefusal(/delta\(\) is/, ({ world }) =>
      createFadeSystem(world, { delta: () => seconds as number })(world),
    );
});

test('a camera needs a viewport', () => {
  const { world } = createScene();
  expect(() => addCamera(world, addEntity(world), {} as never)).toThrow(/needs a viewport: a canvas/);
});

test('a versioned id is refused, with the way out', () => {
  const world = createWorld(createEntityIndex(withVersioning(8)));
  setupBillboards(world, { capacity: 100 });
  removeEntity(world, addEntity(world));
  expect(() => addBillboard(world, addEntity(world))).toThrow(/without withVersioning/);
});

test('a tick with no camera is refused, and the next one with a camera works', () => {
  const { world, camera, tick, spawn } = createScene();
  const eid = spawn({ position: [0, 0, -5], static: true });
  removeEntity(world, camera);
  expect(tick).toThrow(/no camera. Call addCamera/);
  addCamera(world, addEntity(world), { viewport });
  expect(getVisible(tick())).toEqual([eid]);
});

test('with several cameras, one must be named', () => {
  const { world, tick, spawn } = createScene();
  const eid = spawn();
  addCamera(world, addEntity(world), { viewport });
  tick();
  for (const ask of [getVisible, getStatistics, () => getBillboardMatrix([], world, eid)])
    expect(() => ask(world)).toThrow(/2 cameras. Name one with \{ camera \}/);
  expect(() => getVisible(world, { camera: eid })).toThrow(/Entity 2 was not a camera/);
});

test('asking before the first tick says to run one', () => {
  expect(() => getVisible(createScene().world)).toThrow(/Run BillboardSystem first/);
});

test('a world is set up exactly once, and a refused capacity does not count', () => {
  const world = createWorld();
  for (const capacity of [Number.NaN, 0, 1.5, 2 ** 24 + 1])
    expect(() => setupBillboards(world, { capacity } as never)).toThrow(/capacity is .*Give a whole number/);
  for (const call of [getStores, createBillboardSystem])
    expect(() => call(world)).toThrow(/Call setupBillboards/);
  setupBillboards(world, { capacity: 10 });
  expect(() => setupBillboards(world, { capacity: 10 })).toThrow(/set up already.*getStores/);
});

test('a system refuses another world', () => {
  expect(() => createBillboardSystem(createScene().world)(createScene().world)).toThrow(/another world/);
});

test.each(['red', '#f00'])('the text %s in place of numbers is named as it was given', (color) => {
  expect(() => createScene().spawn({ color } as object)).toThrow(`color is "${color}". Give an array of 3.`);
});
