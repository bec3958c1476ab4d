import { addEntity, hasComponent, observe, onAdd, removeEntity } from 'bitecs';
import {
  addClip,
  addFlipbook,
  createFlipbookSystem,
  type FlipbookOptions,
  getFlipbookStores,
  getStatistics,
  Playback,
} from 'bitecs-billboards';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { addFrames, addMask } from '../../support/images.ts';
import { createScene, expectNear } from '../../support/world.ts';

function createPlayer(count = 3) {
  const scene = createScene();
  const { world, Billboard } = scene;
  const frames = addFrames(world, count);
  let seconds = 0;
  const FlipbookSystem = createFlipbookSystem(world, { delta: () => seconds });
  const stores = getFlipbookStores(world);
  const wait = (delta: number) => ((seconds = delta), FlipbookSystem(world));

  function play(options: Partial<FlipbookOptions> = {}) {
    const eid = scene.spawn({ position: [0, 0, -5] });
    addFlipbook(world, eid, { clip: { frames, fps: 10 }, ...options });
    return eid;
  }
  const shown = (eid: number) => frames.indexOf(Billboard.frame[eid]);
  /** The frame now and after each tick of 0.1 s. */
  const film = (eid: number, ticks: number) =>
    [shown(eid), ...Array.from({ length: ticks }, () => (wait(0.1), shown(eid)))].join('');
  const isFinished = (eid: number) => hasComponent(world, eid, stores.FlipbookFinished);
  return { ...scene, ...stores, frames, wait, play, shown, film, isFinished };
}

test.each([
  ['loops', {}, '0120120120'],
  ['plays once', { playback: Playback.Once }, '0122222222'],
  ['goes there and back', { playback: Playback.PingPong }, '0121012101'],
  ['plays backward', { speed: -1 }, '2102102102'],
  ['plays backward once', { speed: -1, playback: Playback.Once }, '2100000000'],
  ['plays at half speed', { speed: 0.5 }, '0011220011'],
  ['starts part way in', { offset: 0.7 }, '1201201201'],
  ['pauses', { speed: 0, offset: 0.1 }, '1111111111'],
])('a flipbook %s', (_, options, expected) => {
  const { play, film } = createPlayer();
  expect(film(play(options), 9)).toBe(expected);
});

test('ticks as long as a frame show each frame once, for a long time', () => {
  const { play, film } = createPlayer();
  expect(film(play(), 2999)).toBe('012'.repeat(1000));
});

test('the frame is the one whose durations hold the time, whatever the ticks', async () => {
  const lists = fc.array(fc.integer({ min: 1, max: 900 }), { minLength: 1, maxLength: 9 });
  await fc.assert(
    fc.property(lists, lists, fc.boolean(), (durations, ticks, pingPong) => {
      const { frames, play, wait, shown } = createPlayer(durations.length);
      const clip = { frames, durations: durations.map((milliseconds) => milliseconds / 1000) };
      const eid = play({ clip, playback: pingPong ? Playback.PingPong : Playback.Loop });
      const steps = [...durations.keys()];
      if (pingPong) steps.push(...steps.slice(1, -1).reverse());
      const byMillisecond = steps.flatMap((step) => Array.from({ length: durations[step] }, () => step));
      let now = 0;
      for (const tick of ticks) {
        wait(tick / 1000);
        expect(shown(eid)).toBe(byMillisecond[(now += tick) % byMillisecond.length]);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('the tag comes when the last frame has had its time, and goes when the clip runs again', () => {
  const { world, frames, play, wait, isFinished, Flipbook } = createPlayer();
  const [once, looping] = [play({ playback: Playback.Once }), play()];
  expect([1, 2, 3, 4].map(() => (wait(0.1), isFinished(once)))).toEqual([false, false, true, true]);
  expect(isFinished(looping)).toBe(false);
  Flipbook.time[once] = 0;
  wait(0.1);
  expect(isFinished(once)).toBe(false);
  wait(9);
  expect(isFinished(once)).toBe(true);
  addFlipbook(world, once, { clip: { frames } });
  expect(isFinished(once)).toBe(false);
});

test('direct writes to the clip and the playback take effect in the next tick', () => {
  const { world, frames, play, film, Flipbook } = createPlayer();
  const eid = play();
  expect(film(eid, 1)).toBe('01');
  Flipbook.playback[eid] = Playback.PingPong;
  expect(film(eid, 4)).toBe('12101');
  Flipbook.clip[eid] = addClip(world, { frames: [frames[2], frames[0]], fps: 10 });
  expect(film(eid, 3)).toBe('1202');
});

test('an observer of one that finishes may remove others', () => {
  const { world, play, wait, visible, isFinished, FlipbookFinished } = createPlayer();
  const ids = [1, 2, 3].map(() => play({ playback: Playback.Once }));
  const survivor = play();
  observe(world, onAdd(FlipbookFinished), () => ids.slice(1).forEach((eid) => removeEntity(world, eid)));
  wait(1);
  expect(visible()).toEqual([ids[0], survivor]);
  expect(isFinished(addEntity(world))).toBe(false);
});

test('frames of different sizes and pivots keep the scale of the art, without drift', () => {
  const { world, spawn, wait, Billboard } = createPlayer();
  const frames = [
    addMask(world, 10, 20, undefined, { pivot: [0.5, 0] }),
    addMask(world, 37, 23, undefined, { pivot: [0.3, 0.1] }),
  ];
  const eid = spawn({ size: 2 });
  addFlipbook(world, eid, { clip: { frames, fps: 1 } });
  const fields = () =>
    [Billboard.width, Billboard.height, Billboard.pivotX, Billboard.pivotY].map((column) => column[eid]);
  expectNear(fields(), [1, 2, 0.5, 0]);
  for (let tick = 0; tick < 20_001; tick++) wait(1);
  expectNear(fields(), [3.7, 2.3, 0.3, 0.1]);
});

test('a clip has one id for one content, and a key keeps its id under new content', () => {
  const { world, frames, play, wait, shown } = createPlayer();
  expect(addClip(world, { frames })).toBe(addClip(world, { frames: [...frames], fps: 12 }));
  expect(addClip(world, { frames })).not.toBe(addClip(world, { frames, fps: 13 }));
  const clip = addClip(world, { frames }, { key: 'walk' });
  const eid = play({ clip });
  expect(addClip(world, { frames: [frames[2]] }, { key: 'walk' })).toBe(clip);
  wait(0);
  expect(shown(eid)).toBe(2);
});

test.each([
  ['time', NaN],
  ['speed', Infinity],
  ['clip', 7],
  ['playback', 3],
] as const)('a %s of %d hides that flipbook alone, until it is put right', (column, value) => {
  const { world, play, wait, visible, Flipbook } = createPlayer();
  const [bad, good] = [play(), play()];
  const before = Flipbook[column][bad];
  Flipbook[column][bad] = value;
  wait(0.1);
  expect(visible()).toEqual([good]);
  expect(getStatistics(world).skipped).toBe(1);
  Flipbook[column][bad] = before;
  wait(0.1);
  expect(visible()).toEqual([bad, good]);
});

test('a mistake in a call is named and changes nothing', () => {
  const { world, frames, spawn, Flipbook } = createPlayer();
  const eid = spawn();
  const start = (options: object) => () => addFlipbook(world, eid, options as FlipbookOptions);
  expect(start({})).toThrow('The clip has no frames');
  expect(start({ clip: [0] })).toThrow('Wrap it as { frames }');
  expect(start({ clip: { frames: [] } })).toThrow('The clip has no frames');
  expect(start({ clip: 5 })).toThrow('Clip 5 is not in this world');
  expect(start({ clip: { frames: [99] } })).toThrow('Frame 99');
  expect(start({ clip: { frames, durations: [1] } })).toThrow('durations has 1 numbers');
  expect(start({ clip: { frames, durations: [1, -1, 1] } })).toThrow('durations[1] is -1');
  expect(start({ clip: { frames }, playback: 'loop' })).toThrow('playback is "loop"');
  expect(hasComponent(world, eid, Flipbook)).toBe(false);
});
