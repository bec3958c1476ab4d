import { lanesOn, type Race, SOFTWARE_DRIVERS } from '../race.ts';
import { firs } from '../scenes/firs.ts';
import { costOver, countName } from './duel.ts';
import { baked, cutouts } from './impostors.ts';
import { MILLION } from './static.ts';

/** Beyond this clearing no tree is 16 pixels high. */
const DISTANCES = [
  { name: 'far', clearing: 200, atMost: 1.5 },
  { name: 'near', clearing: 0 },
];

export const wholeImpostorRaces = SOFTWARE_DRIVERS.flatMap((driver) =>
  DISTANCES.flatMap(({ name, clearing, atMost }) =>
    [10_000, MILLION].map(
      (count): Race => ({
        name: `whole-impostors-${name}-${countName(count)}-${driver}`,
        frames: count < MILLION ? 20 : 4,
        wholeFrameOn: driver,
        lanes: lanesOn(() => firs(count, clearing), baked, cutouts),
        figures: (results) => [
          costOver('baked impostors, over flat cutouts', results(baked), results(cutouts), atMost),
        ],
      }),
    ),
  ),
);
