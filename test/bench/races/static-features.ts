import { product } from '../contenders/index.ts';
import { type Contender, lanesOn, type Race } from '../race.ts';
import { forest } from '../scenes/forest.ts';
import { costOver, countName } from './duel.ts';
import { flipbookLane, withFeature } from './features.ts';
import { MILLION } from './static.ts';

/** Ends the view inside the smaller of the two forests. */
const FAR = 280;

const flipbooks = (name: string, blend: 'Alpha' | 'Cutout'): Race => ({
  name: `static-flipbook-${name}-1m`,
  frames: 30,
  lanes: lanesOn(() => forest(MILLION, { static: true, blends: [blend], images: 8 }), flipbookLane, product),
  figures: (results) => [costOver('flipbooks, over plain ones', results(flipbookLane), results(product), 2)],
});

/** Two forests of one density, of which the camera sees as much. */
function inView(feature: 'marker' | 'label'): Race {
  const [small, large] = [50_000, 500_000].map((count) => ({
    ...withFeature(feature),
    name: `${countName(count)} ${feature}s`,
    scene: () => ({ ...forest(count, { static: true }), far: FAR }),
  }));
  return {
    name: `static-${feature}s-in-view`,
    frames: 40,
    lanes: [small, large],
    figures: (results) => [
      costOver('in a world ten times as large, with as many in view', results(large), results(small), 2),
    ],
  };
}

const replacedLabel = (name: string, isStatic: boolean): Contender => ({
  name,
  draws: 'unchecked',
  load: async () => (await import('../contenders/replaced-labels.ts')).replacedLabels(isStatic),
});

const [still, moving] = [replacedLabel('a Static label', true), replacedLabel('a moving label', false)];

export const staticFeatureRaces: Race[] = [
  flipbooks('forest', 'Alpha'),
  flipbooks('cutout', 'Cutout'),
  inView('marker'),
  inView('label'),
  {
    name: 'static-label-replaced-500k',
    frames: 100,
    // Cutouts have the cheapest frame, in which the label's cost shows best.
    lanes: lanesOn(() => forest(500_000, { static: true, blends: ['Cutout'] }), still, moving),
    figures: (results) => [
      costOver(
        'replacing a Static label each tick, over a moving one',
        results(still),
        results(moving),
        1.25,
      ),
    ],
  },
];
