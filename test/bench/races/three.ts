import { product } from '../contenders/index.ts';
import { type Contender, lanesOn, type Race } from '../race.ts';
import { forest } from '../scenes/forest.ts';
import type { Scene } from '../scenes/scene.ts';
import { swarm } from '../scenes/swarm.ts';
import { countName, duel, framesFor } from './duel.ts';

const onThree: Contender = {
  name: 'through joinThree',
  load: async () => (await import('../contenders/on-three.ts')).billboardsOnThree,
};

// The shadow pass draws quads that the camera doesn't see, so neither count is checked.
const litImpostors: Contender = {
  ...product,
  draws: 'unchecked',
  load: async () => (await import('../contenders/on-three.ts')).litImpostors,
};

const litInstancedMesh: Contender = {
  name: 'InstancedMesh2 with its BVH',
  peer: true,
  draws: 'unchecked',
  load: async () => (await import('../contenders/lit-instanced-mesh.ts')).litInstancedMesh,
};

const litForest = (count: number, atLeast: number) =>
  duel({
    name: `three-lit-forest-${countName(count)}`,
    scene: () => forest(count, { static: true, blends: ['Cutout'] }),
    frames: framesFor(count),
    ours: litImpostors,
    peers: [litInstancedMesh],
    atLeast,
  });

const besideRegl = (name: string, scene: () => Scene): Race => ({
  name: `three-${name}-100k`,
  frames: framesFor(100_000),
  lanes: lanesOn(scene, onThree, product),
  figures: (results) => [
    {
      label: "of regl's time",
      value: results(onThree).median / results(product).median,
      unit: '×',
      atMost: 1.15,
    },
  ],
});

export const threeRaces: Race[] = [
  litForest(1_000_000, 8),
  litForest(20_000, 1.5),
  besideRegl('swarm', () => swarm(100_000)),
  besideRegl('forest', () => forest(100_000)),
];
