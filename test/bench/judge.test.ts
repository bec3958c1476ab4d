import { expect, test } from 'vitest';
import { judge } from './judge.ts';
import type { LaneResult } from './race.ts';
import { duel } from './races/duel.ts';
import { forest } from './scenes/forest.ts';

const race = duel({ name: 'trees', scene: () => forest(1), frames: 1, atLeast: 2 });

/** Ours, then the two peers. */
const resultsOf = (...times: [median: number, gpuTime: number][]) =>
  times.map(([median, gpuTime], index) => ({ name: race.lanes[index].name, median, gpuTime }) as LaneResult);

test('GPU time is held against the peer that is fastest in it, and is no target', () => {
  const [whole, onGpu] = judge(race, resultsOf([2, 1], [3, 8], [5, 4]));
  expect(whole).toMatchObject({ value: 1.5, times: [2, 3], passed: false });
  expect(onGpu).toMatchObject({ label: 'faster than InstancedMesh2 with its BVH, in GPU time', value: 4 });
  expect(onGpu).not.toHaveProperty('passed');
});

test('there is no GPU figure unless every lane has a GPU time', () => {
  expect(judge(race, resultsOf([2, 1], [4, 8], [5, NaN]))).toMatchObject([{ value: 2, passed: true }]);
});

test('a target without its peer is a miss, unless the peers were left out on purpose', () => {
  expect(judge(race, resultsOf([2, NaN]))).toMatchObject([{ passed: false }]);
  expect(judge(race, resultsOf([2, 1]), true)).toEqual([]);
});
