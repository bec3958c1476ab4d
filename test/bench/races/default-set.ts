import type { Race } from '../race.ts';

/** A race for each main target, few enough for about five minutes on two cores. A name covers all its drivers. */
export const DEFAULT_SET = [
  'swarm-100k',
  'sparks-100k',
  'crowd-100k',
  'forest-100k',
  'forest-5k',
  'forest-1k',
  'whole-art-forest-10k',
  'whole-art-cutout-10k',
  'whole-art-forest-100k',
  'whole-art-cutout-100k',

  'static-forest-1m',
  'static-cutout-1m',
  'static-set-up-1m',
  'static-memory-1m',
  'streaming-random-1m',

  'static-flipbook-forest-1m',
  'static-markers-in-view',
  'static-labels-in-view',
  'static-label-replaced-500k',

  'second-world-100k',
  'whole-new-variants',
  'whole-rehearsed-variants',

  'three-lit-forest-1m',
  'three-lit-forest-20k',
  'three-swarm-100k',
  'three-forest-100k',

  'declutter-10k',
  'material-static-forest-1m',
  'shadows-static-forest-1m',
  'material-swarm-100k',
  'material-unused-100k',

  'whole-impostors-far-10k-llvmpipe',
  'whole-impostors-far-10k-gpu',
  'whole-impostors-far-1m-llvmpipe',
  'whole-impostors-far-1m-gpu',
];

export const isNamed = ({ name, wholeFrameOn }: Race, entry: string) =>
  name === entry || name === `${entry}-${wholeFrameOn}`;

export const isInDefaultSet = (race: Race) => DEFAULT_SET.some((entry) => isNamed(race, entry));
