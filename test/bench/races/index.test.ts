import { expect, test } from 'vitest';
import { DEFAULT_SET, isNamed } from './default-set.ts';
import { races } from './index.ts';
import { phoneRaces } from './phone.ts';

test('a realm can find each race and each lane by its name', () => {
  const all = [...races, ...phoneRaces];
  const repeats = (named: { name: string }[]) =>
    named.map(({ name }) => name).filter((name, index, names) => names.indexOf(name) < index);
  expect(repeats(all)).toEqual([]);
  expect(all.flatMap(({ lanes }) => repeats(lanes))).toEqual([]);
});

test('every entry of the default set names a race', () => {
  expect(DEFAULT_SET.filter((entry) => !races.some((race) => isNamed(race, entry)))).toEqual([]);
});

test('a whole frame is raced on the GPU too, and a CPU frame is not', () => {
  const driversOf = (entry: string) =>
    races.filter((race) => isNamed(race, entry)).map((race) => race.wholeFrameOn);
  expect(driversOf('whole-art-forest-10k')).toEqual(['swiftshader', 'llvmpipe', 'gpu']);
  expect(driversOf('forest-1k')).toEqual([undefined]);
});
