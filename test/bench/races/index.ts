import type { Race } from '../race.ts';
import { featureRaces } from './features.ts';
import { headlineRaces } from './headline.ts';
import { impostorRaces } from './impostors.ts';
import { staticRaces } from './static.ts';
import { streamingRaces } from './streaming.ts';
import { untunedRaces } from './untuned.ts';

export const races: Race[] = [
  ...headlineRaces,
  ...staticRaces,
  ...streamingRaces,
  ...untunedRaces,
  ...featureRaces,
  ...impostorRaces,
];
