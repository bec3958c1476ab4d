import { billboardsWith, instancedMesh, product, threeSprites } from '../contenders/index.ts';
import { lanesOn, type Race } from '../race.ts';
import { type ForestOptions, forest } from '../scenes/forest.ts';
import { BLENDS, FACINGS, type Scene } from '../scenes/scene.ts';
import { type SwarmOptions, swarm } from '../scenes/swarm.ts';
import { countName, type Duel, duel, framesFor, INSTANCED_MESHES } from './duel.ts';
import { MILLION } from './static.ts';

interface Input extends Pick<Duel, 'ours' | 'peers'> {
  scene(count: number): Scene;
  counts?: number[];
}

/** Still billboards are Static where a game would need it, at a million. */
const trees = (options: ForestOptions = {}): Input => ({
  scene: (count) => forest(count, { seed: 7, static: count >= MILLION, ...options }),
});

/** A BVH only slows the peer down where everything moves, as the headline swarms show. */
const particles = (options: SwarmOptions = {}): Input => ({
  scene: (count) => swarm(count, { seed: 7, ...options }),
  peers: [instancedMesh],
});

/** A tenth of the world dies and is born each frame; a hundredth at a million. */
const respawning = (count: number) =>
  trees({ churn: { count: Math.min(count / 10, 10_000), pattern: 'random' } }).scene(count);

const INPUTS: Record<string, Input> = {
  'new-seed-forest': trees(),
  'new-seed-swarm': particles(),
  clumps: trees({ clumped: true }),
  'one-spot': particles({ side: 0 }),
  'scattered-ids': { ...particles(), ours: billboardsWith({ scatteredIds: true }) },
  facings: trees({ facings: FACINGS }),
  'facings-and-modes': {
    ...particles({ facings: FACINGS, blends: BLENDS }),
    peers: [threeSprites],
    counts: [100, 10_000],
  },
  'second-world': { ...particles(), ours: billboardsWith({ secondWorld: true }), counts: [100_000] },
  rolled: particles({ rolled: true }),
  '1000-images': trees({ images: 1000 }),
  spawning: { scene: respawning },
  pooled: { scene: respawning, ours: billboardsWith({ pooled: true }) },
  'four-cameras': trees({ cameras: 4 }),
};

const againstPeers = Object.entries(INPUTS).flatMap(([name, input]) => {
  const { counts = [100, 10_000, MILLION], ours, peers = INSTANCED_MESHES } = input;
  return counts.map((count) =>
    duel({
      name: `untuned-${name}-${countName(count)}`,
      scene: () => input.scene(count),
      frames: count < MILLION ? framesFor(count) : 6,
      atLeast: 1,
      ours,
      // The BVH also slows a sorted million down, as static-forest-1m shows, and takes seconds to build.
      peers: count < MILLION ? peers : [instancedMesh],
    }),
  );
});

const ownStores = billboardsWith({ ownStores: true }, "bitecs-billboards on the game's own positions");

const onOwnStores = [100, 10_000, MILLION].map(
  (count): Race => ({
    name: `untuned-own-stores-${countName(count)}`,
    frames: framesFor(count),
    lanes: lanesOn(() => particles().scene(count), product, ownStores),
    figures: (results) => [
      {
        label: "over the time on the module's stores",
        value: results(ownStores).median / results(product).median,
        unit: '×',
        atMost: 1.1,
      },
    ],
  }),
);

export const untunedRaces: Race[] = [...againstPeers, ...onOwnStores];
