import {
  instancedMesh,
  instancedMeshUnculled,
  product,
  solidParticles,
  spriteManager,
  threeSprites,
} from '../contenders/index.ts';
import type { Race } from '../race.ts';
import { type ForestOptions, forest } from '../scenes/forest.ts';
import { realArtForest } from '../scenes/real-art.ts';
import { BLENDS, type Scene } from '../scenes/scene.ts';
import { swarm } from '../scenes/swarm.ts';
import { countName, type Duel, duel, framesFor, INSTANCED_MESHES } from './duel.ts';

type Workload = (count: number) => Scene;
type Field = Pick<Duel, 'peers' | 'guests'>;

const SORTED_PEERS = [...INSTANCED_MESHES, threeSprites, solidParticles];

/** The BVH makes a swarm several times slower. all-peers-swarm-100k shows that, over fewer frames. */
const MOVING_FIELD = { peers: [instancedMesh], guests: [instancedMeshUnculled] };

const productOn = (workload: Workload, count: number) => ({
  ...product,
  name: `${product.name}, ${countName(count)}`,
  scene: () => workload(count),
});

function scaling(name: string, workload: Workload): Race {
  const counts = [10_000, 100_000, 1_000_000];
  const lanes = counts.map((count) => productOn(workload, count));
  return {
    name: `scaling-${name}`,
    frames: 30,
    lanes,
    figures: (results) =>
      lanes.slice(1).map((lane, index) => ({
        label: `time of ${countName(counts[index + 1])} over ${countName(counts[index])}`,
        value: results(lane).median / results(lanes[index]).median,
        unit: '×',
        atMost: 12,
      })),
  };
}

function allocation(name: string, workload: Workload): Race {
  const [few, many] = [productOn(workload, 10_000), productOn(workload, 100_000)];
  return {
    name: `allocation-${name}`,
    frames: 100,
    weighs: true,
    lanes: [few, many],
    // One object for every 1,000 billboards would come to more than this.
    figures: (results) => [
      {
        label: 'allocated a tick by each further billboard',
        value: (results(many).allocated - results(few).allocated) / 90_000,
        unit: 'B',
        atMost: 0.01,
      },
    ],
  };
}

function headline(name: string, workload: Workload, count: number, atLeast: number, field?: Field) {
  const scene = () => workload(count);
  return duel({ name: `${name}-${countName(count)}`, scene, frames: framesFor(count), atLeast, ...field });
}

function furtherRaces(name: string, workload: Workload): Race[] {
  return [
    duel({
      name: `all-peers-${name}-100k`,
      scene: () => workload(100_000),
      frames: 8,
      peers: SORTED_PEERS,
      guests: [spriteManager],
    }),
    ...(['swiftshader', 'llvmpipe'] as const).map((driver) =>
      duel({
        name: `whole-${name}-10k-${driver}`,
        scene: () => workload(10_000),
        frames: 12,
        wholeFrameOn: driver,
        peers: SORTED_PEERS,
        atLeast: 1,
      }),
    ),
    scaling(name, workload),
    allocation(name, workload),
  ];
}

const realArtRaces = (['swiftshader', 'llvmpipe'] as const).flatMap((driver) =>
  [10_000, 100_000].flatMap((count) =>
    Object.entries<ForestOptions>({ forest: {}, cutout: { blends: ['Cutout'], static: true } }).map(
      ([name, options]) =>
        duel({
          name: `whole-art-${name}-${countName(count)}-${driver}`,
          scene: () => realArtForest(count, options),
          frames: 10,
          wholeFrameOn: driver,
          atLeast: 1.2,
        }),
    ),
  ),
);

export const headlineRaces: Race[] = [
  headline('swarm', swarm, 100_000, 2.6, MOVING_FIELD),
  headline('sparks', (count) => swarm(count, { blends: ['Brighten'] }), 100_000, 1.4, MOVING_FIELD),
  headline('crowd', (count) => swarm(count, { blends: ['Cutout'] }), 100_000, 1.4, MOVING_FIELD),
  headline('forest', forest, 100_000, 3),
  headline('swarm', swarm, 5_000, 1.5, { guests: [instancedMeshUnculled] }),
  headline('forest', forest, 5_000, 1.5),
  headline('forest', forest, 1_000, 1.1),
  headline('swarm', swarm, 100, 1),
  headline('forest', forest, 100, 1),
  duel({
    name: 'eleven-modes-10k',
    scene: () => swarm(10_000, { blends: BLENDS }),
    frames: 30,
    peers: [threeSprites],
    atLeast: 2,
  }),
  ...realArtRaces,
  ...furtherRaces('swarm', swarm),
  ...furtherRaces('forest', forest),
];
