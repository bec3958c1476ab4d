import { addComponent, addPrefab, removeEntity, type World } from 'bitecs';
import {
  addClip,
  addDirections,
  addFlipbook,
  addImage,
  addSheet,
  type Clip,
  createFlipbookSystem,
  getFlipbookStores,
  removeClip,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { weigh } from '../../soak/weigh.ts';
import { addFrames, addMask } from '../../support/images.ts';
import { createScene } from '../../support/world.ts';

/** The world's weight rises and falls between sweeps, so it is the peaks that must not grow. */
function expectFlatMemory(world: World, churn: (nth: number) => void, count = 4000) {
  const [early, late] = [0, count].map((start) => {
    let peak = 0;
    for (let nth = 0; nth < count; nth++) {
      churn(start + nth);
      if (nth % (count / 10) === 0) peak = Math.max(peak, weigh(world));
    }
    return peak;
  });
  expect(late).toBeLessThan(early * 1.25);
}

function createPlayers() {
  const scene = createScene();
  const { world, spawn } = scene;
  const FlipbookSystem = createFlipbookSystem(world, { delta: () => 0.01 });
  const frames = addFrames(world, 3);
  function play(clip: Clip | number) {
    const eid = spawn({ position: [0, 0, -5] });
    addFlipbook(world, eid, { clip });
    return eid;
  }
  const explode = (nth: number) => removeEntity(world, play({ frames, fps: 20 + nth / 100 }));
  return { ...scene, frames, play, explode, visible: () => (FlipbookSystem(world), scene.visible()) };
}

test('giving a key new content again and again takes no more memory', () => {
  const { world } = createScene();
  expectFlatMemory(world, (nth) =>
    addClip(world, { frames: [0, 0, 0].slice(nth % 3), fps: nth + 1 }, { key: 'walk' }),
  );
});

test('flipbooks that each bring a clip of their own come and go in flat memory', () => {
  const { world, explode } = createPlayers();
  expectFlatMemory(world, explode);
});

test('clips that are added and removed leave nothing behind', () => {
  const { world, frames } = createPlayers();
  expectFlatMemory(world, (nth) => removeClip(world, addClip(world, { frames }, { key: `${nth}` })));
});

test('destroyed sheets leave no growing heap of clips and directions', () => {
  const { world } = createScene();
  const image = { width: 4, height: 1, data: new Uint8Array(16) };
  expectFlatMemory(world, (nth) => {
    const sheet = addSheet(world, `${nth}.png`, { image }, { grid: { columns: 4, rows: 1 } });
    addClip(world, sheet.animation(), { key: `${nth}` });
    addDirections(world, sheet.animation().frames);
    sheet.destroy();
  });
});

test('clips that are played, held by a prefab or added outlast any number of passing ones', () => {
  const { world, frames, play, explode, visible } = createPlayers();
  const { Flipbook } = getFlipbookStores(world);
  const playing = play({ frames, fps: 1 });
  const added = addClip(world, { frames, fps: 2 });
  const [prefab, model] = [addPrefab(world), play({ frames, fps: 3 })];
  addComponent(world, prefab, Flipbook);
  Flipbook.clip[prefab] = Flipbook.clip[model];
  removeEntity(world, model);
  for (let nth = 0; nth < 4000; nth++) explode(nth);
  const others = [play(added), play(Flipbook.clip[prefab])];
  expect(new Set(visible())).toEqual(new Set([playing, ...others]));
});

test('a removed clip hides its flipbooks until it is added again', () => {
  const { world, frames, play, visible } = createPlayers();
  const clip = addClip(world, { frames }, { key: 'walk' });
  const eid = play(clip);
  expect(visible()).toEqual([eid]);
  removeClip(world, clip);
  expect(visible()).toEqual([]);
  expect(() => removeClip(world, clip)).toThrow(`Clip ${clip} is not in this world`);
  addClip(world, { frames }, { key: 'walk' });
  expect(visible()).toEqual([eid]);
});

test('removing a clip spares the flipbooks that brought the same content themselves', () => {
  const { world, frames, play, visible } = createPlayers();
  const eid = play({ frames });
  removeClip(world, addClip(world, { frames }));
  expect(visible()).toEqual([eid]);
});

test('two keys whose hashes collide are not left to swap ids', () => {
  const { world, frames } = createPlayers();
  addClip(world, { frames }, { key: 'walk 407998' });
  expect(() => addClip(world, { frames }, { key: 'walk 505226' })).toThrow('same id as another');
});

test("a clip is found by the id that its frames' former ids gave it", () => {
  const before = createScene().world;
  const formerId = addClip(before, { frames: [addMask(before, 2, 2)] });
  const { world, play, visible } = createPlayers();
  addClip(world, { frames: [addMask(world, 2, 2, undefined, { filter: 'nearest' })] });
  const eid = play(formerId);
  expect(visible()).toEqual([eid]);
});

test('a billboard that is playing a key follows its new content, in frame and in size', () => {
  const { world, spawn, Billboard } = createScene();
  const FlipbookSystem = createFlipbookSystem(world, { delta: () => 0.01 });
  const [narrow, wide] = [1, 3].map((width) =>
    addImage(world, { width, height: 1, data: new Uint8Array(width * 4) }),
  );
  const eid = spawn({ frame: narrow });
  addFlipbook(world, eid, { clip: addClip(world, { frames: [narrow] }, { key: 'walk' }) });
  FlipbookSystem(world);
  addClip(world, { frames: [wide] }, { key: 'walk' });
  FlipbookSystem(world);
  expect([Billboard.frame[eid], Billboard.width[eid]]).toEqual([wide, 3]);
});
