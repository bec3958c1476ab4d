import { entityExists, hasComponent, observe, onRemove, query, removeEntity } from 'bitecs';
import {
  addFade,
  createFadeSystem,
  type FadeOptions,
  getFadeStores,
  removeBillboards,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createScene, expectNear } from '../../support/world.ts';

function createFader(options: FadeOptions, opacity = 1) {
  const scene = createScene();
  const { world, Billboard } = scene;
  const { Fade, FadeFinished } = getFadeStores(world);
  let seconds = 0;
  const FadeSystem = createFadeSystem(world, { delta: () => seconds });
  const eid = scene.spawn({ opacity });
  addFade(world, eid, options);

  /** The opacity after each tick. */
  function run(ticks: number, delta = 0.25) {
    seconds = delta;
    return Array.from({ length: ticks }, () => FadeSystem(world) && Billboard.opacity[eid]);
  }
  const tags = () => ({
    fading: hasComponent(world, eid, Fade),
    finished: hasComponent(world, eid, FadeFinished),
  });
  return { ...scene, FadeFinished, eid, run, tags };
}

test.each<[string, FadeOptions, number[]]>([
  ['out over a second by default', { to: 0 }, [0.75, 0.5, 0.25, 0]],
  ['in', { from: 0, to: 1, duration: 0.5 }, [0.5, 1]],
  ['to a value', { to: 0.5, duration: 0.5 }, [0.75, 0.5]],
  ['after a delay', { to: 0, delay: 0.625, duration: 0.5 }, [1, 1, 0.75, 0.25, 0]],
  ['at once if it has no duration', { to: 0.25, duration: 0 }, [0.25]],
  ['there and back twice', { to: 0, duration: 0.5, pingPong: 2 }, [0.5, 0, 0.5, 1, 0.5, 0, 0.5, 1]],
])('a billboard fades %s, and is tagged on the last tick', (_, options, opacities) => {
  const { run, tags } = createFader(options);
  expect(run(opacities.length - 1)).toEqual(opacities.slice(0, -1));
  expect(tags()).toEqual({ fading: true, finished: false });
  expect(run(1)).toEqual(opacities.slice(-1));
  expect(tags()).toEqual({ fading: false, finished: true });
});

test('a fade starts from the opacity that the billboard has', () => {
  expect(createFader({ to: 1 }, 0.5).run(2)).toEqual([0.625, 0.75]);
});

test('a delayed fade in hides the billboard from the start', () => {
  const { Billboard, eid } = createFader({ from: 0, to: 1, delay: 5 });
  expect(Billboard.opacity[eid]).toBe(0);
});

test('an endless fade still keeps time after a week', () => {
  const { run, tags } = createFader({ to: 0, pingPong: true });
  run(1, 7 * 86_400);
  expectNear(run(3, 0.01), [0.99, 0.98, 0.97]);
  expect(tags().finished).toBe(false);
});

test('one long tick ends a fade exactly where it should', () => {
  expect(createFader({ to: 0.3 }).run(1, 99)).toEqual([Math.fround(0.3)]);
  expect(createFader({ to: 0.3, pingPong: 3 }).run(1, 99)).toEqual([1]);
});

test('sixty ticks of a sixtieth finish a second', () => {
  const { run, tags } = createFader({ to: 0 });
  expect(run(60, 1 / 60).at(-1)).toBe(0);
  expect(tags().finished).toBe(true);
});

test('a new fade takes over from the old one and clears the tag', () => {
  const { world, eid, run, tags } = createFader({ to: 0 });
  run(2);
  addFade(world, eid, { to: 1, duration: 0.5 });
  expect(run(2)).toEqual([0.75, 1]);
  addFade(world, eid, { to: 0 });
  expect(tags()).toEqual({ fading: true, finished: false });
});

test('a finished fade leaves the opacity to the game', () => {
  const { Billboard, eid, run } = createFader({ to: 0 });
  run(4);
  Billboard.opacity[eid] = 0.5;
  expect(run(1)).toEqual([0.5]);
});

test('a game can remove what has finished, and the next owner of the id does not fade', () => {
  const { world, FadeFinished, eid, spawn, run, tags } = createFader({ to: 0 });
  run(4);
  removeBillboards(world, query(world, [FadeFinished]));
  addFade(world, spawn(), { to: 0 });
  removeEntity(world, eid);
  expect(spawn()).toBe(eid);
  expect(run(1)).toEqual([1]);
  expect(tags()).toEqual({ fading: false, finished: false });
});

test('`remove` takes the entity away at the end, and spares one that has faded in', () => {
  const { world, eid, spawn, run } = createFader({ to: 0, remove: true });
  const [newcomer, rescued] = [spawn(), spawn()];
  addFade(world, newcomer, { from: 0, to: 1 });
  addFade(world, rescued, { to: 0, remove: true });
  addFade(world, rescued, { to: 1 });
  const exist = () => [eid, newcomer, rescued].map((each) => entityExists(world, each));
  run(3);
  expect(exist()).toEqual([true, true, true]);
  run(1);
  expect(exist()).toEqual([false, true, true]);
  expect(() => addFade(world, newcomer, { to: 0, remove: 1 as never })).toThrow('remove is 1');
});

test('a fade that an observer starts in the tick in which the last one ends runs in full', () => {
  const { world, Billboard, spawn, run } = createFader({ to: 0, remove: true });
  const other = spawn();
  addFade(world, other, { to: 0.5, remove: true });
  const stop = observe(world, onRemove(Billboard), () => addFade(world, other, { to: 0, remove: true }));
  run(4);
  stop();
  run(2);
  expect(Billboard.opacity[other]).toBe(0.25);
});

test('a fade that an observer starts as the last one ends is not tagged as finished', () => {
  const { world, spawn } = createScene();
  const { Fade, FadeFinished } = getFadeStores(world);
  const eid = spawn();
  addFade(world, eid, { to: 0 });
  observe(world, onRemove(Fade), () => addFade(world, eid, { to: 1, duration: 5 }));
  createFadeSystem(world, { delta: () => 1 })(world);
  expect([hasComponent(world, eid, FadeFinished), Fade.duration[eid]]).toEqual([false, 5]);
});
