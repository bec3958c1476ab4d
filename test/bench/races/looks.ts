import type { BackEnd, LookName } from '../contenders/lit-game.ts';
import { type Contender, lanesOn, type Race } from '../race.ts';
import { type ForestOptions, forest } from '../scenes/forest.ts';
import { costOver, countName, framesFor } from './duel.ts';

// biome-ignore format: a list of words
const LOOKS: LookName[] = [
  'lit, in the wind', 'outlines', 'a shader on a hundredth', 'shadows', 'point lights', 'decluttered labels on a tenth',
  'baked impostors', 'baked impostors with shadows', 'baked impostors and near meshes', 'dynamic impostors',
];

const ONLY_IN_THREE: LookName[] = ["a point light's shadows", 'among 200 glass meshes'];

const FORESTS: [count: number, options: ForestOptions][] = [
  [300, { images: 12 }],
  [20_000, { images: 12, clumped: true }],
  [200_000, { images: 12, clumped: true, blends: ['Cutout'], static: true }],
];

const contender = (look: LookName, backEnd: BackEnd): Contender => ({
  name: look,
  draws: 'unchecked',
  load: async () => (await import('../contenders/lit-game.ts')).litGame(look, backEnd),
});

/** What each look costs on each back end, in forests that nothing else is raced on. */
export const lookRaces: Race[] = (['regl', 'three.js'] as const).flatMap((backEnd) =>
  FORESTS.map(([count, options]): Race => {
    const plain = contender('plain', backEnd);
    const looks = LOOKS.concat(backEnd === 'regl' ? [] : ONLY_IN_THREE).map((look) =>
      contender(look, backEnd),
    );
    return {
      name: `looks-${backEnd.replace('.js', '')}-${countName(count)}`,
      frames: framesFor(count),
      lanes: lanesOn(() => forest(count, { seed: 11, ...options }), plain, ...looks),
      figures: (results) =>
        looks.map((lane) => costOver(`${lane.name}, over a plain frame`, results(lane), results(plain))),
    };
  }),
);
