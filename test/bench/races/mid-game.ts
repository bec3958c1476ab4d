import type { Driver } from '../../browser/chromium.ts';
import { billboardsWith, product } from '../contenders/index.ts';
import { type Contender, lanesOn, type Race, SOFTWARE_DRIVERS } from '../race.ts';
import { swarm } from '../scenes/swarm.ts';
import { costOver } from './duel.ts';

/** What browsers call a long task. */
const STALL_MS = 50;

const secondWorld = billboardsWith({ secondWorld: true }, "a page's second world");

function newVariants(driver: Driver, rehearsed: boolean): Race {
  const game: Contender = {
    ...product,
    draws: 'unchecked',
    load: async () => (await import('../contenders/new-variants.ts')).newVariants(rehearsed),
  };
  return {
    name: `whole-${rehearsed ? 'rehearsed' : 'new'}-variants-${driver}`,
    frames: 100,
    wholeFrameOn: driver,
    cold: true,
    lanes: lanesOn(() => swarm(1000), game),
    figures(results) {
      const { longest, median } = results(game);
      const label = 'the longest frame as new looks appear, against the median';
      return [{ label, value: longest, unit: 'ms', times: [longest, median], atMost: STALL_MS }];
    },
  };
}

export const midGameRaces: Race[] = [
  {
    name: 'second-world-100k',
    frames: 100,
    lanes: lanesOn(() => swarm(100_000), secondWorld, product),
    figures: (results) => [
      costOver("a page's second world, over its first", results(secondWorld), results(product), 1.1),
    ],
  },
  ...SOFTWARE_DRIVERS.flatMap((driver) => [newVariants(driver, false), newVariants(driver, true)]),
];
