import type { Race } from '../race.ts';
import { featureRaces } from './features.ts';
import { gpuTwins } from './gpu-twins.ts';
import { headlineRaces } from './headline.ts';
import { impostorRaces } from './impostors.ts';
import { lookRaces } from './looks.ts';
import { midGameRaces } from './mid-game.ts';
import { staticRaces } from './static.ts';
import { staticFeatureRaces } from './static-features.ts';
import { streamingRaces } from './streaming.ts';
import { threeRaces } from './three.ts';
import { untunedRaces } from './untuned.ts';
import { wholeImpostorRaces } from './whole-impostors.ts';

const written: Race[] = [
  ...headlineRaces,
  ...staticRaces,
  ...staticFeatureRaces,
  ...midGameRaces,
  ...streamingRaces,
  ...untunedRaces,
  ...featureRaces,
  ...impostorRaces,
  ...threeRaces,
  ...lookRaces,
  ...wholeImpostorRaces,
];

export const races = [...written, ...gpuTwins(written)];
