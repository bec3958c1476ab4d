import { createWorld } from 'bitecs';
import { setupBillboards } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { LENGTH, LONG_ENOUGH, SEED } from './length.ts';
import { createSoak } from './soak.ts';
import { CAPACITY } from './state.ts';
import { weigh } from './weigh.ts';

test('random calls of every kind agree with a plain model, and the world does not grow', LONG_ENOUGH, () => {
  const world = createWorld();
  setupBillboards(world, { capacity: CAPACITY });
  const { run, empty, totals } = createSoak(world, SEED);
  const weights = Array.from({ length: 4 * LENGTH }, () => {
    run(80);
    empty();
    return weigh(world);
  });
  expect(Math.min(totals.ordered, totals.skipped, totals.hits)).toBeGreaterThan(20);
  const [early, late] = [weights.slice(0, 2 * LENGTH), weights.slice(2 * LENGTH)].map((half) =>
    Math.max(...half),
  );
  expect(late).toBeLessThan(early * 1.2);
});
