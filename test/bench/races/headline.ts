import {
  instancedMeshUnculled,
  product,
  solidParticles,
  spriteManager,
  threeSprites,
} from '../contenders/index.ts';
import type { Contender, Race } from '../race.ts';
import { forest } from '../scenes/forest.ts';
import { BLENDS, type Scene } from '../scenes/scene.ts';
import { swarm } from '../scenes/swarm.ts';
import { countName, duel, framesFor, INSTANCED_MESHES } from './duel.ts';

type Workload = (count: number) => Scene;

const productOn = (workload: Workload, count: number) => ({
  ...product,
  name: `${product.name}, ${countName(count)}`,
  scene: () => workload(count),
});

function scaling(name: string, workload: Workload): Race {
  const lanes = [10_000, 100_000, 1_000_000].map((count) => productOn(workload, count));
  return {
    name: `scaling-${name}`,
    frames: 30,
    lanes,
    figures: (results) =>
      lanes.slice(1).map((lane, index) => ({
        label: `time for ten times the billboards of ${lanes[index].name}`,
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

function racesOf(name: string, workload: Workload, ratioAt100k: number, guests: Contender[] = []): Race[] {
  const at = (count: number, atLeast: number) =>
    duel({
      name: `${name}-${countName(count)}`,
      scene: () => workload(count),
      frames: framesFor(count),
      atLeast,
      guests,
    });
  return [
    at(100_000, ratioAt100k),
    at(5_000, 1.5),
    at(100, 1),
    duel({
      name: `other-peers-${name}-100k`,
      scene: () => workload(100_000),
      frames: 12,
      peers: [threeSprites, solidParticles],
      guests: [spriteManager],
      atLeast: 1,
    }),
    ...(['swiftshader', 'llvmpipe'] as const).map((driver) =>
      duel({
        name: `whole-${name}-10k-${driver}`,
        scene: () => workload(10_000),
        frames: 12,
        wholeFrameOn: driver,
        peers: [...INSTANCED_MESHES, threeSprites, solidParticles],
        atLeast: 1,
      }),
    ),
    scaling(name, workload),
    allocation(name, workload),
  ];
}

export const headlineRaces: Race[] = [
  ...racesOf('swarm', swarm, 2, [instancedMeshUnculled]),
  ...racesOf('forest', forest, 2.5),
  duel({
    name: 'eleven-modes-10k',
    scene: () => swarm(10_000, { blends: BLENDS }),
    frames: 30,
    peers: [threeSprites],
    atLeast: 2,
  }),
];
