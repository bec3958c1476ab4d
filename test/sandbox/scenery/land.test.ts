import { expect, test } from 'vitest';
import { isBehindHill, surfaceAt } from '../../../sandbox/scenery/land.ts';

test('the island hides what is low behind it, but not what is high or in front', () => {
  const swimmer = [-30, 1.7, -18];
  expect(surfaceAt(14, -18)).toBeGreaterThan(3);
  expect(isBehindHill(swimmer, [50, 1, -18])).toBe(true);
  expect(isBehindHill(swimmer, [50, 15, -18])).toBe(false);
  expect(isBehindHill(swimmer, [5, surfaceAt(5, -18) + 1, -18])).toBe(false);
});
