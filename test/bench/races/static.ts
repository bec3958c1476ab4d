import { bareBitecs, instancedMeshBvh, product } from '../contenders/index.ts';
import { type Figure, type LaneResult, lanesOn, type Race, type Results } from '../race.ts';
import { type ForestOptions, forest } from '../scenes/forest.ts';
import { duel, INSTANCED_MESHES } from './duel.ts';

export const MILLION = 1_000_000;
/** A target that a tie would meet allows this much, or chance would decide it. */
export const NOISE = 1.05;

const million = (options?: ForestOptions) => () => forest(MILLION, { static: true, ...options });
const cutouts = million({ blends: ['Cutout'] });

/** CPU and GPU together, less what bitecs holds for the same entities. */
export const ownBytes = (ours: LaneResult, bitecs: LaneResult) => ours.heap + ours.gpu - bitecs.heap;

const still = { ...product, name: '1,000,000 Static', scene: million() };
const moving = {
  ...product,
  name: '10,000 moving',
  scene: () => forest(10_000, { moving: 10_000, side: 4000 }),
};
const both = {
  ...product,
  name: 'both',
  scene: () => forest(MILLION + 10_000, { static: true, moving: 10_000, side: 4000 }),
};

/** Far trees are sorted only in some frames, which a median leaves out. */
function withMean(race: Race): Race {
  function figures(results: Results): Figure[] {
    const times: Figure['times'] = [results(product).mean, results(...INSTANCED_MESHES).mean];
    return [
      ...race.figures(results),
      { label: 'the same by the mean frame', value: times[1] / times[0], unit: '×', times },
    ];
  }
  return { ...race, figures };
}

export const staticRaces: Race[] = [
  withMean(duel({ name: 'static-forest-1m', scene: million(), frames: 60, atLeast: 20 })),
  duel({ name: 'static-cutout-1m', scene: cutouts, frames: 50, atLeast: 30 }),
  duel({
    name: 'static-clumps-and-cuts-1m',
    scene: million({ clumped: true, cuts: true }),
    frames: 35,
    atLeast: 5,
  }),
  {
    name: 'static-with-moving-1m',
    frames: 100,
    lanes: [still, moving, both],
    figures: (results) => [
      {
        label: 'both, over the two costs added',
        value: results(both).median / (results(still).median + results(moving).median),
        unit: '×',
        atMost: NOISE,
      },
    ],
  },
  {
    name: 'static-set-up-1m',
    frames: 2,
    setUps: 3,
    lanes: lanesOn(million(), product, bareBitecs, instancedMeshBvh),
    figures(results) {
      const own = results(product).setUp - results(bareBitecs).setUp;
      return [
        { label: "set-up less bitecs's share", value: own, unit: 'ms' },
        {
          label: "over the peer's set-up with its BVH",
          value: own / results(instancedMeshBvh).setUp,
          unit: '×',
          atMost: 1,
        },
      ];
    },
  },
  {
    name: 'static-memory-1m',
    frames: 60,
    weighs: true,
    lanes: lanesOn(million({ cuts: true }), product, bareBitecs),
    figures: (results) => [
      {
        label: "the module's own per billboard, CPU and GPU",
        value: ownBytes(results(product), results(bareBitecs)) / MILLION,
        unit: 'B',
        atMost: 400,
      },
      {
        label: "bitecs's for the entities and components",
        value: results(bareBitecs).heap / MILLION,
        unit: 'B',
      },
    ],
  },
  ...(['swiftshader', 'llvmpipe'] as const).flatMap((driver) =>
    Object.entries({ forest: million(), cutout: cutouts }).map(([name, scene]) =>
      duel({
        name: `whole-${name}-1m-${driver}`,
        scene,
        frames: 3,
        wholeFrameOn: driver,
        peers: [instancedMeshBvh],
      }),
    ),
  ),
];
