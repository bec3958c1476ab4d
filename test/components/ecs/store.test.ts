import {
  addComponent,
  addEntity,
  addPrefab,
  createWorld,
  getComponent,
  IsA,
  pipe,
  removeComponent,
  removeEntity,
  set,
  setComponent,
} from 'bitecs';
import {
  addBillboard,
  addFade,
  addFlipbook,
  addImage,
  Blend,
  createBillboardSystem,
  createFadeSystem,
  createFlipbookSystem,
  Facing,
  getBillboardMatrix,
  getStores,
  getVisible,
  setupBillboards,
} from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { rowOf } from '../../support/snapshot.ts';
import { createScene } from '../../support/world.ts';

// biome-ignore format: in the order that saved worlds rely on
const DEFAULTS = {
  Transform: { x: 0, y: 0, z: 0, rotationX: 0, rotationY: 0, rotationZ: 0, rotationW: 1, scaleX: 1, scaleY: 1, scaleZ: 1 },
  Billboard: {
    width: 1, height: 1, pivotX: 0.5, pivotY: 0.5, roll: 0, axisX: 0, axisY: 1, axisZ: 0,
    red: 1, green: 1, blue: 1, opacity: 1, frame: 0, layers: 1, facing: Facing.Point,
  },
  BlendMode: { mode: Blend.Alpha, cutoff: 0.5, sortBias: 0 },
};
// biome-ignore format: the columns that aren't float32
const TYPES: Record<string, unknown> = {
  x: Float64Array, y: Float64Array, z: Float64Array, frame: Uint32Array, layers: Uint32Array, facing: Uint8Array, mode: Uint8Array,
};

const wideImage = { width: 4, height: 2, data: new Uint8Array(32).fill(255) };

describe.each(['Transform', 'Billboard', 'BlendMode'] as const)('%s', (name) => {
  const sevens = Object.fromEntries(Object.keys(DEFAULTS[name]).map((column) => [column, 7]));
  function scribbled() {
    const scene = createScene();
    const eid = scene.spawn();
    for (const column of Object.values(scene[name])) column[eid] = 7;
    return { ...scene, eid, store: scene[name] };
  }

  test('has its columns in order, of their types, one element per id, at their defaults', () => {
    const store = createScene({}, 50)[name];
    expect(Object.entries(rowOf(store, 49))).toEqual(Object.entries(DEFAULTS[name]));
    for (const [column, values] of Object.entries(store)) {
      expect(values).toBeInstanceOf(TYPES[column] ?? Float32Array);
      expect(values).toHaveLength(50);
    }
  });

  test('goes back to its defaults when it is removed', () => {
    const { world, eid, store } = scribbled();
    removeComponent(world, eid, store);
    expect(rowOf(store, eid)).toEqual(DEFAULTS[name]);
  });

  test('is clean for a recycled id', () => {
    const { world, eid, store } = scribbled();
    removeEntity(world, eid);
    expect(rowOf(store, addEntity(world))).toEqual(DEFAULTS[name]);
    expect(rowOf(store, eid)).toEqual(DEFAULTS[name]);
  });

  test('is reset by each removal, however often it comes and goes between two ticks', () => {
    const { world, eid, store } = scribbled();
    for (let round = 0; round < 3; round++) {
      addComponent(world, eid, set(store, sevens));
      removeComponent(world, eid, store);
      expect(rowOf(store, eid)).toEqual(DEFAULTS[name]);
    }
  });

  test('keeps what was written before it is added', () => {
    const { world, store, tick } = scribbled();
    const eid = addEntity(world);
    for (const column of Object.values(store)) column[eid] = 7;
    addComponent(world, eid, store);
    tick();
    expect(rowOf(store, eid)).toEqual(sevens);
  });

  test('takes values from set() and gives them to getComponent', () => {
    const { world, store } = scribbled();
    const eid = addEntity(world);
    addComponent(world, eid, set(store, sevens));
    expect(rowOf(store, eid)).toEqual(sevens);
    expect(getComponent(world, eid, store)).toEqual(sevens);
  });

  test("passes from a prefab to its instances, and the prefab's id is clean afterwards", () => {
    const { world, store } = scribbled();
    const prefab = addPrefab(world);
    addComponent(world, prefab, set(store, sevens));
    const eid = addEntity(world);
    addComponent(world, eid, IsA(prefab));
    expect(rowOf(store, eid)).toEqual(sevens);
    removeEntity(world, prefab);
    expect(addEntity(world)).toBe(prefab);
    expect(rowOf(store, prefab)).toEqual(DEFAULTS[name]);
  });
});

test('Facing and Blend keep their numbers', () => {
  const numbered = (names: string) =>
    Object.fromEntries(names.split(' ').map((name, index) => [name, index]));
  expect(Facing).toEqual(numbered('None Point PointUpright View AxisX AxisY AxisZ Axis ViewAxis'));
  expect(Blend).toEqual(
    numbered('Opaque Background Add Alpha Brighten Modulate Darken Invert Cutout Multiply Screen'),
  );
});

test.each([false, true])('instances of a prefab show, and the prefab does not (Static: %s)', (isStatic) => {
  const { world, visible, Billboard } = createScene({ position: [0, 0, 10] });
  const prefab = addPrefab(world);
  addBillboard(world, prefab, { size: [2, 3], static: isStatic });
  const eid = addEntity(world);
  addComponent(world, eid, IsA(prefab));
  expect(visible()).toEqual([eid]);
  expect(Billboard.height[eid]).toBe(3);
});

test('setComponent changes only the given columns, and needs no touch', () => {
  const { world, spawn, visible, Transform } = createScene();
  const eid = spawn({ position: [1, 0, 500], static: true });
  expect(visible()).toEqual([]);
  setComponent(world, eid, Transform, { z: -500 });
  expect(visible()).toEqual([eid]);
  expect(Transform.x[eid]).toBe(1);
});

test('an id is clean after a fade that outlived its billboard', () => {
  const { world, spawn, Billboard } = createScene();
  const eid = spawn();
  addFade(world, eid, { to: 0 });
  removeComponent(world, eid, Billboard);
  createFadeSystem(world, { delta: () => 0.5 })(world);
  removeEntity(world, eid);
  expect(spawn()).toBe(eid);
  expect(Billboard.opacity[eid]).toBe(1);
});

test('an id is clean after a flipbook that outlived its billboard', () => {
  const { world, spawn, Billboard } = createScene();
  const eid = spawn();
  addFlipbook(world, eid, { clip: { frames: [addImage(world, wideImage)] } });
  removeComponent(world, eid, Billboard);
  createFlipbookSystem(world, { delta: () => 0.01 })(world);
  removeEntity(world, eid);
  expect(rowOf(Billboard, spawn())).toEqual(DEFAULTS.Billboard);
});

test('bare components make a billboard, which shows while it has both Transform and Billboard', () => {
  const { world, visible, Transform, Billboard } = createScene({ position: [0, 0, 10] });
  const eid = addEntity(world);
  addComponent(world, eid, Billboard);
  expect(visible()).toEqual([]);
  addComponent(world, eid, Transform);
  expect(visible()).toEqual([eid]);
  removeComponent(world, eid, Billboard);
  expect(visible()).toEqual([]);
});

test('the columns are never reallocated, and each world has its own', () => {
  const { world, spawn, tick, Transform } = createScene();
  const { x } = Transform;
  const other = setupBillboards(createWorld(), { capacity: 1000 });
  for (let count = 0; count < 998; count++) spawn({ position: [5, 0, -20], static: count % 2 === 0 });
  tick();
  expect(getStores(world).Transform.x).toBe(x);
  expect([x[999], other.Transform.x[999]]).toEqual([5, 0]);
});

test('addBillboard writes every option to its column', () => {
  const { world, spawn, Transform, Billboard, BlendMode } = createScene();
  const frame = addImage(world, wideImage);
  // biome-ignore format: by store
  const eid = spawn({
    position: [1, 2, 3], rotation: [4, 5, 6, 7], scale: [8, 9, 10],
    size: [11, 12], pivot: [13, 14], roll: 15, axis: [16, 17, 18], color: [19, 20, 21], opacity: 0.25, frame, layers: 22, facing: Facing.Axis,
    blend: Blend.Screen, cutoff: 0.75, sortBias: 23,
  });
  expect([Transform, Billboard, BlendMode].map((store) => Object.values(rowOf(store, eid)))).toEqual([
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
    [11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 0.25, frame, 22, Facing.Axis],
    [Blend.Screen, 0.75, 23],
  ]);
});

test("size and pivot follow the frame's unless they are given", () => {
  const { world, spawn, Billboard } = createScene();
  const frame = addImage(world, wideImage, { pivot: [0.25, 0] });
  expect(rowOf(Billboard, spawn({ frame }))).toMatchObject({ width: 2, height: 1, pivotX: 0.25, pivotY: 0 });
  expect(rowOf(Billboard, spawn({ frame, size: 3, pivot: [1, 1] }))).toMatchObject({
    width: 6,
    height: 3,
    pivotX: 1,
  });
});

test("a height takes the frame's aspect also when the frame was given earlier", () => {
  const { world, spawn, Billboard } = createScene();
  const eid = spawn({ frame: addImage(world, wideImage), size: 0 });
  addBillboard(world, eid, { size: 3 });
  expect(rowOf(Billboard, eid)).toMatchObject({ width: 6, height: 3 });
});

test('a Transform that the entity has already keeps the fields not given', () => {
  const { world, Transform } = createScene();
  const eid = addEntity(world);
  addComponent(world, eid, set(Transform, { x: 4, scaleY: 2 }));
  addBillboard(world, eid, { rotation: [0, 1, 0, 0] });
  expect(rowOf(Transform, eid)).toMatchObject({ x: 4, scaleY: 2, rotationY: 1, rotationW: 0 });
});

test("the systems work in bitecs's pipe", () => {
  const { world, spawn, Billboard } = createScene({ position: [0, 0, 10] });
  const eid = spawn();
  addFade(world, eid, { to: 0 });
  const frame = pipe(createFadeSystem(world, { delta: () => 0.25 }), createBillboardSystem(world));
  expect(frame(world)).toBe(world);
  expect([getVisible(world), Billboard.opacity[eid]]).toEqual([[eid], 0.75]);
});

test('getBillboardMatrix fills and returns its first argument, also for a culled entity', () => {
  const { world, spawn, visible } = createScene();
  const eid = spawn({ position: [0, 0, 5], size: [2, 3], pivot: [0.5, 0], facing: Facing.View });
  const out = new Float32Array(16).fill(9);
  expect(visible()).toEqual([]);
  expect(getBillboardMatrix(out, world, eid)).toBe(out);
  expect(Array.from(out, (value) => value + 0)).toEqual([2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 0, 1.5, 5, 1]);
});
