import type { World } from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import {
  addClip,
  addFlipbook,
  addImage,
  createFlipbookSystem,
  getFlipbookStores,
  getStores,
  removeImage,
  replaceImage,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createScene } from '../../support/world.ts';

const blank = (height: number) => ({ width: 1, height, data: new Uint8Array(height * 4) });

/** A clip of a short frame and a tall one, which change places every second. */
function createPlayer() {
  const scene = createScene();
  const { world, Billboard } = scene;
  const FlipbookSystem = createFlipbookSystem(world, { delta: () => 1 });
  function load(name = 'hero', heights = [1, 4]) {
    const frames = heights.map((height, nth) => addImage(world, blank(height), { key: `${name} ${nth}` }));
    return { frames, fps: 1 };
  }
  function play(clip: Parameters<typeof addFlipbook>[2]['clip'], isStatic = false) {
    const eid = scene.spawn({ position: [0, 0, -50], static: isStatic });
    addFlipbook(world, eid, { clip });
    return eid;
  }
  /** Its height after each of so many seconds, or 0 while it is hidden. */
  const film = (eid: number, seconds: number) =>
    Array.from({ length: seconds }, () => {
      FlipbookSystem(world);
      return scene.visible().includes(eid) ? Billboard.height[eid] : 0;
    });
  return { ...scene, load, play, film };
}

function storesOf(world: World) {
  const { Transform, Billboard, Static } = getStores(world);
  return [Transform, Billboard, Static, getFlipbookStores(world).Flipbook];
}

const WAITS = [false, true].flatMap((isStatic) => [0, 1, 2].map((wait) => ({ isStatic, wait })));

test.each(WAITS)('frames that go and come back have their old sizes (%o)', ({ isStatic, wait }) => {
  const { world, load, play, film } = createPlayer();
  const clip = load();
  const eid = play(clip, isStatic);
  expect(film(eid, 1)).toEqual([4]);
  for (const frame of clip.frames) removeImage(world, frame);
  expect(film(eid, wait)).toEqual([0, 0].slice(0, wait));
  load();
  expect(film(eid, 2)).toEqual(wait % 2 ? [4, 1] : [1, 4]);
});

test.each(WAITS)(
  'a saved flipbook waits for its frames and clip, and has its old sizes (%o)',
  ({ isStatic, wait }) => {
    const saved = createPlayer();
    const savedId = saved.play(saved.load(), isStatic);
    saved.film(savedId, 1);
    const snapshot = createSnapshotSerializer(
      saved.world,
      storesOf(saved.world),
      new ArrayBuffer(9999),
    )([savedId]);

    const { world, load, film } = createPlayer();
    const eid = createSnapshotDeserializer(world, storesOf(world))(snapshot).get(savedId)!;
    expect(film(eid, wait)).toEqual([0, 0].slice(0, wait));
    const clip = load();
    expect(film(eid, wait)).toEqual([0, 0].slice(0, wait));
    addClip(world, clip);
    expect(film(eid, 2)).toEqual([1, 4]);
  },
);

test('the art keeps its scale when a clip takes over from one whose frames are gone', () => {
  const { world, load, play, film } = createPlayer();
  const clip = load();
  const eid = play(clip);
  expect(film(eid, 1)).toEqual([4]);
  for (const frame of clip.frames) removeImage(world, frame);
  addFlipbook(world, eid, { clip: load('villain', [2, 3]) });
  expect(film(eid, 2)).toEqual([3, 2]);
});

test.each([0, 1])('a frame that is replaced by one of another size gets that size (after %d s)', (wait) => {
  const { world, load, play, film } = createPlayer();
  const clip = load('hero', [1, 1]);
  const eid = play(clip);
  film(eid, 2 + wait);
  replaceImage(world, clip.frames[1], blank(8));
  expect(film(eid, 2)).toEqual(wait ? [1, 8] : [8, 1]);
});

test.each([0, 1])('sharper frames that arrive one by one make nothing larger (after %d s)', (wait) => {
  const { world, load, play, film } = createPlayer();
  const clip = load();
  const eid = play(clip);
  film(eid, wait);
  replaceImage(world, clip.frames[0], blank(2));
  film(eid, 2);
  replaceImage(world, clip.frames[1], blank(8));
  expect(film(eid, 2)).toEqual(wait ? [1, 4] : [4, 1]);
});
