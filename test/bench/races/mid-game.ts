import { billboardsWith, product } from '../contenders/index.ts';
import { type Contender, lanesOn, type Race, SOFTWARE_DRIVERS } from '../race.ts';
import { swarm } from '../scenes/swarm.ts';
import { costOver } from './duel.ts';

/** What browsers call a long task. */
const STALL_MS = 50;

const secondWorld = billboardsWith({ secondWorld: true }, "a page's second world");

const newVariants: Contender = {
  ...product,
  draws: 'unchecked',
  load: async () => (await import('../contenders/new-variants.ts')).newVariants,
};

export const midGameRaces: Race[] = [
  {
    name: 'second-world-100k',
    frames: 100,
    lanes: lanesOn(() => swarm(100_000), secondWorld, product),
    figures: (results) => [
      costOver("a page's second world, over its first", results(secondWorld), results(product), 1.1),
    ],
  },
  ...SOFTWARE_DRIVERS.map(
    (driver): Race => ({
      name: `whole-new-variants-${driver}`,
      frames: 100,
      wholeFrameOn: driver,
      cold: true,
      lanes: lanesOn(() => swarm(1000), newVariants),
      figures(results) {
        const { longest, median } = results(newVariants);
        const label = 'the longest frame as new shaders are needed, against the median';
        return [{ label, value: longest, unit: 'ms', times: [longest, median], atMost: STALL_MS }];
      },
    }),
  ),
];
