import type { FeatureName } from '../contenders/features.ts';
import { product } from '../contenders/index.ts';
import { type Contender, type Figure, lanesOn, type Race, type Results } from '../race.ts';
import { forest } from '../scenes/forest.ts';
import { swarm } from '../scenes/swarm.ts';
import { costOver, countName, duel, framesFor } from './duel.ts';
import { MILLION } from './static.ts';

const COUNTS = [100, 10_000, 100_000];
const FEATURES: FeatureName[] = [
  'marker',
  'visible range',
  'softness',
  'material',
  'emissive material',
  'stretch',
  'directional',
  'label',
  'attachment',
  'fade',
];

const flipbooks: Contender = {
  ...product,
  load: async () => (await import('../contenders/flipbooks.ts')).flipbooks,
};

const animatedSprites: Contender = {
  name: 'Babylon.js animated sprites (neither sorted nor culled)',
  peer: true,
  draws: 'all',
  load: async () => (await import('../contenders/animated-sprites.ts')).animatedSprites,
};

const picks = (shape: 'pixel' | 'rectangle', name = `a pick by ${shape}`): Contender => ({
  name,
  draws: 'unchecked',
  load: async () => (await import('../contenders/picks.ts')).picks(shape),
});

const raycaster: Contender = {
  name: 'three.js Raycaster on Sprites',
  peer: true,
  draws: 'unchecked',
  load: async () => (await import('../contenders/three-raycaster.ts')).threeRaycaster,
};

export const withFeature = (name: FeatureName): Contender => ({
  name,
  draws: 'unchecked',
  load: async () => (await import('../contenders/features.ts')).withFeature(name),
});

const tickWithFeature = (name: FeatureName): Contender => ({
  ...withFeature(name),
  load: async () => (await import('../contenders/features.ts')).tickWithFeature(name),
});

const shadows: Contender = {
  name: "lit and swaying, with the sun's shadows",
  draws: 'unchecked',
  load: async () => (await import('../contenders/lighting.ts')).shadows,
};

const pointLights: Contender = {
  name: 'lit by 500 point lights',
  draws: 'unchecked',
  load: async () => (await import('../contenders/lighting.ts')).pointLights,
};

export const flipbookLane: Contender = { ...flipbooks, name: 'flipbook' };

/** A few to a race, since each lane holds a world of a million and takes seconds to set up. */
const MOVING_MILLIONS: Record<string, Contender[]> = {
  timed: [flipbookLane, withFeature('fade'), withFeature('attachment')],
  shaped: [withFeature('marker'), withFeature('stretch'), withFeature('directional')],
  faded: [withFeature('visible range'), withFeature('softness')],
  label: [withFeature('label')],
};
const STATIC_MILLIONS: Record<string, Contender[]> = {
  timed: [flipbookLane, withFeature('fade on a hundredth'), withFeature('attachment')],
  shaped: [withFeature('marker in world units'), withFeature('stretch'), withFeature('directional')],
  pixels: [withFeature('marker'), withFeature('label')],
};

const changingLabels = (changes: number): Contender => ({
  name: `${changes} changed a frame`,
  draws: 'unchecked',
  load: async () => (await import('../contenders/features.ts')).changingLabels(changes),
});

const overPlain = (results: Results, lane: Contender, atMost?: number): Figure =>
  costOver(`${lane.name}, over a plain frame`, results(lane), results(product), atMost);

/** What each of these costs beside the plain frame of the same scene. */
const besidePlain = (
  race: Omit<Race, 'lanes' | 'figures'>,
  scene: Parameters<typeof lanesOn>[0],
  lanes: Contender[],
  atMost?: number,
): Race => ({
  ...race,
  lanes: lanesOn(scene, product, ...lanes),
  figures: (results) => lanes.map((lane) => overPlain(results, lane, atMost)),
});

function labelChanges(count: number): Race {
  const [still, changing] = [changingLabels(0), changingLabels(20)];
  return {
    name: `label-change-${countName(count)}`,
    frames: 100,
    lanes: lanesOn(() => swarm(count), still, changing),
    figures: (results) => [
      { label: 'one change', value: (results(changing).median - results(still).median) / 20, unit: 'ms' },
    ],
  };
}

/** Every label is in view and moves. The tick alone is timed, or drawing fewer labels would hide the cost. */
function declutter(): Race {
  const [all, thinned] = (['label', 'decluttered label'] as const).map(tickWithFeature);
  return {
    name: 'declutter-10k',
    frames: 200,
    lanes: lanesOn(() => swarm(10_000), all, thinned),
    figures: (results) => [
      { label: 'decluttering', value: results(thinned).median - results(all).median, unit: 'ms', atMost: 2 },
    ],
  };
}

const millionStatics = (blend: 'Alpha' | 'Cutout') => () =>
  forest(MILLION, { static: true, blends: [blend] });

export const featureRaces: Race[] = [
  ...Object.entries({ forest, swarm }).flatMap(([name, workload]) => [
    duel({
      name: `flipbook-${name}-100k`,
      scene: () => workload(100_000, { images: 8 }),
      frames: 60,
      ours: flipbooks,
      peers: [animatedSprites],
      atLeast: 2,
    }),
    duel({
      name: `pick-${name}-100k`,
      scene: () => workload(100_000),
      frames: 60,
      ours: picks('pixel', product.name),
      peers: [raycaster],
      atLeast: 10,
    }),
  ]),
  besidePlain({ name: 'pick-static-forest-1m', frames: 60 }, millionStatics('Alpha'), [picks('pixel')], 1),
  besidePlain({ name: 'pick-static-cutout-1m', frames: 60 }, millionStatics('Cutout'), [picks('pixel')], 1),
  besidePlain({ name: 'features-static-1m', frames: 30 }, millionStatics('Alpha'), [
    withFeature('short range'),
    withFeature('marker with a short range'),
    withFeature('softness'),
  ]),
  ...Object.entries(STATIC_MILLIONS).map(([name, lanes]) =>
    besidePlain({ name: `features-static-1m-${name}`, frames: 10 }, millionStatics('Alpha'), lanes),
  ),
  ...Object.entries(MOVING_MILLIONS).map(([name, lanes]) =>
    besidePlain({ name: `features-1m-${name}`, frames: 10 }, () => swarm(MILLION), lanes),
  ),
  ...COUNTS.map((count) =>
    besidePlain({ name: `features-${countName(count)}`, frames: framesFor(count) }, () => swarm(count), [
      flipbookLane,
      ...FEATURES.map(withFeature),
      picks('rectangle'),
    ]),
  ),
  ...[100, 10_000].map(labelChanges),
  declutter(),
  besidePlain(
    { name: 'material-static-forest-1m', frames: 60 },
    millionStatics('Alpha'),
    [withFeature('material')],
    1.2,
  ),
  besidePlain(
    { name: 'material-static-cutout-1m', frames: 60 },
    millionStatics('Cutout'),
    [withFeature('material')],
    1.2,
  ),
  besidePlain({ name: 'shadows-static-forest-1m', frames: 60 }, millionStatics('Alpha'), [shadows], 2.5),
  besidePlain({ name: 'shadows-static-cutout-1m', frames: 60 }, millionStatics('Cutout'), [shadows], 2.5),
  besidePlain({ name: 'lights-10k', frames: 100 }, () => forest(10_000), [
    withFeature('material'),
    pointLights,
  ]),
  ...Object.entries({ forest, swarm }).map(([name, workload]) =>
    besidePlain(
      { name: `material-${name}-100k`, frames: 60 },
      () => workload(100_000),
      [withFeature('material')],
      1.25,
    ),
  ),
  besidePlain(
    { name: 'material-unused-100k', frames: 60 },
    () => swarm(100_000),
    [withFeature('unused materials')],
    1.05,
  ),
];
