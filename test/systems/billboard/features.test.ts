import { addComponent, addEntity, addPrefab, IsA, removeEntity, type World } from 'bitecs';
import {
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization';
import {
  addAttachment,
  addBillboard,
  addClip,
  addDirectional,
  addDirections,
  addFlipbook,
  addLabel,
  addMarker,
  addSoftness,
  addStretch,
  addVisibleRange,
  createFlipbookSystem,
  Facing,
  getAttachmentStores,
  getDirectionalStores,
  getFlipbookStores,
  getLabelStores,
  getMarkerStores,
  getSoftnessStores,
  getStatistics,
  getStretchStores,
  getVisibleRangeStores,
  Playback,
  pickRectangle,
  touch,
} from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { getFeatures } from '../../../systems/billboard/features.ts';
import { addFrames, addMask } from '../../support/images.ts';
import { createRandom } from '../../support/random.ts';
import { createScene } from '../../support/world.ts';

const STORE_GETTERS = [
  getAttachmentStores,
  getDirectionalStores,
  getFlipbookStores,
  getLabelStores,
  getMarkerStores,
  getSoftnessStores,
  getStretchStores,
  getVisibleRangeStores,
];

const ADJUSTERS: [string, (world: World, eid: number) => void, (world: World) => object][] = [
  ['a marker in pixels', (world, eid) => addMarker(world, eid, { minPixels: 30 }), getMarkerStores],
  [
    'a marker in world units',
    (world, eid) =>
      addMarker(world, eid, {
        offset: [25, 5],
        depthOffset: 3,
        scaleByDistance: { near: 0, far: 99, to: 3 },
      }),
    getMarkerStores,
  ],
  [
    'a visible range',
    (world, eid) => addVisibleRange(world, eid, { near: 20, far: 150 }),
    getVisibleRangeStores,
  ],
  ['softness', addSoftness, getSoftnessStores],
  ['stretch', (world, eid) => addStretch(world, eid, { velocity: [300, 0, 500] }), getStretchStores],
  ['directions', addDirectional, getDirectionalStores],
];

describe.each(ADJUSTERS)('%s', (_, add, storesOf) => {
  test('shows the same Static billboards as moving ones, with no touch', () => {
    const [still, moving] = [true, false].map((isStatic) => {
      const { world, camera, spawn, tick, Transform } = createScene({ far: 250 }, 3010);
      const random = createRandom(5);
      const frame = addMask(world, 1, 1);
      const ids = Array.from({ length: 3000 }, () =>
        spawn({
          position: [random(-300, 300), 0, random(-300, 300)],
          frame,
          facing: Facing.View,
          static: isStatic,
        }),
      );
      tick();
      for (const eid of ids) add(world, eid);
      tick();
      addDirections(world, [frame, addMask(world, 90, 1)]);
      return [0, 0.4, 1.1, 5].map((turn) => {
        Transform.rotationY[camera] = turn;
        return pickRectangle(tick(), 0, 0, 100, 100).sort((a, b) => a - b);
      });
    });
    expect(moving[0].length).toBeGreaterThan(50);
    expect(still).toEqual(moving);
  });

  test.each([false, true])('with NaN in any column hides that billboard alone (static: %s)', (isStatic) => {
    const { world, spawn, visible } = createScene({ fovY: 3 });
    const [bad, good] = [1, 2].map(() => spawn({ position: [0, 0, -50], static: isStatic }));
    add(world, bad);
    add(world, good);
    for (const column of Object.values(Object.values(storesOf(world))[0])) {
      if (!(column instanceof Float32Array)) continue;
      column[bad] = NaN;
      touch(world, bad);
      expect(visible()).toEqual([good]);
      expect(getStatistics(world).skipped).toBe(1);
      column[bad] = column[good];
      touch(world, bad);
      expect(visible()).toEqual([bad, good]);
    }
  });
});

test('a directional view that reaches farther than its front shows from outside the view', () => {
  const { world, spawn, visible } = createScene({ orthoHeight: 10 });
  const [front, wide] = [1, 20].map((width) => addMask(world, width, 1));
  const eid = spawn({ position: [9, 0, -5], frame: front });
  addDirectional(world, eid, { heading: Math.PI });
  addDirections(world, [front, front]);
  expect(visible()).toEqual([]);
  addDirections(world, [front, wide]);
  expect(visible()).toEqual([eid]);
});

/** `order` is −1 for a game that loads everything the other way round. */
function createGame(order: 1 | -1) {
  const scene = createScene({ position: [0, 0, 30] });
  const { world, Transform, Billboard, BlendMode, Static } = scene;
  const inOrder = <Item>(items: Item[]) => (order > 0 ? items : items.toReversed());
  const clips = inOrder(
    inOrder(['walk', 'run']).map((name) => addClip(world, { frames: addFrames(world, 4, name) })),
  );
  const stores = inOrder(inOrder(STORE_GETTERS).map((getStores) => getStores(world)));
  const components = [
    Transform,
    Billboard,
    BlendMode,
    Static,
    ...stores.flatMap((each) => Object.values(each)),
  ];
  return { ...scene, clips, components, FlipbookSystem: createFlipbookSystem(world, { delta: () => 0.1 }) };
}

function addEverything({ world, spawn, clips }: ReturnType<typeof createGame>, eid = addEntity(world)) {
  const parent = spawn({ position: [1, 2, 3] });
  addBillboard(world, eid, { static: true });
  addFlipbook(world, eid, { clip: clips[1], playback: Playback.PingPong, speed: 2, offset: 0.05 });
  addLabel(world, eid, { text: 'שלום\n世界 🙂', color: 'gold', padding: 3 });
  addAttachment(world, eid, { parent, offset: [0, 2, 0], removeWithParent: true });
  for (const [, add] of ADJUSTERS) add(world, eid);
  return [parent, eid];
}

const rowOf = (components: object[], eid: number) =>
  components.map((store) => Object.values(store).map((column) => column[eid]));

test('a snapshot and later updates carry every feature into a world with other ids and another load order', () => {
  const [saved, loaded] = [createGame(1), createGame(-1)];
  const [parent, eid] = addEverything(saved);
  saved.FlipbookSystem(saved.tick());
  for (let count = 0; count < 7; count++) addEntity(loaded.world);
  const snapshot = createSnapshotSerializer(
    saved.world,
    saved.components,
    new ArrayBuffer(1e5),
  )([eid, parent]);
  const ids = createSnapshotDeserializer(loaded.world, loaded.components)(snapshot);
  const copy = ids.get(eid)!;

  function expectAlike() {
    for (const { world, FlipbookSystem } of [saved, loaded]) FlipbookSystem(world);
    expect(loaded.basis(copy)).toEqual(saved.basis(eid));
    expect(loaded.Billboard.frame[copy]).toBe(saved.Billboard.frame[eid]);
    expect(rowOf([getLabelStores(loaded.world).Label], copy)).toEqual(
      rowOf([getLabelStores(saved.world).Label], eid),
    );
  }
  expectAlike();
  saved.Transform.x[parent] = 6;
  getLabelStores(saved.world).Label.text[eid] = 'مرحبا';
  const update = createSoASerializer(saved.components, { buffer: new ArrayBuffer(1e5) })([eid, parent]);
  createSoADeserializer(loaded.components)(update, ids);
  expectAlike();

  removeEntity(loaded.world, ids.get(parent)!);
  expect(loaded.visible()).toEqual([]);
});

test('a recycled id starts clean', () => {
  const game = createGame(1);
  const [, eid] = addEverything(game);
  game.tick();
  removeEntity(game.world, eid);
  expect(rowOf(game.components, addEntity(game.world))).toEqual(rowOf(game.components, 999));
});

test('a prefab hands every feature on', () => {
  const game = createGame(1);
  const [, prefab] = addEverything(game, addPrefab(game.world));
  const eid = addEntity(game.world);
  addComponent(game.world, eid, IsA(prefab));
  expect(rowOf(game.components, eid)).toEqual(rowOf(game.components, prefab));
  expect(game.visible()).toContain(eid);
});

test('features run in one order, whichever a game asked for first', () => {
  const [forward, backward] = ([1, -1] as const).map((order) => getFeatures(createGame(order).world).list);
  expect(forward.length).toBeGreaterThan(5);
  expect(backward.map(({ name }) => name)).toEqual(forward.map(({ name }) => name));
});
