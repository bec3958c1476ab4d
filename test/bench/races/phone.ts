import { instancedMesh } from '../contenders/index.ts';
import type { Race } from '../race.ts';
import { type ForestOptions, forest } from '../scenes/forest.ts';
import { realArtForest } from '../scenes/real-art.ts';
import { swarm } from '../scenes/swarm.ts';
import { type Duel, duel } from './duel.ts';

type Entry = Omit<Duel, 'frames'>;

const CUTOUTS: ForestOptions = { static: true, blends: ['Cutout'] };

const particles: Entry = { name: '20,000 particles', scene: () => swarm(20_000), peers: [instancedMesh] };

const CPU_FRAMES: Entry[] = [
  { name: '1,000 trees', scene: () => forest(1000) },
  particles,
  { ...particles, name: '20,000 sparks', scene: () => swarm(20_000, { blends: ['Brighten'] }) },
  { name: '100,000 Static trees', scene: () => forest(100_000, { static: true }) },
];

const WHOLE_FRAMES: Entry[] = [
  particles,
  { name: '10,000 trees', scene: () => realArtForest(10_000) },
  { name: '100,000 Static cutouts', scene: () => realArtForest(100_000, CUTOUTS) },
];

/** The page's races. All lanes of one share a tab, so they are small enough for a phone's memory. */
export const phoneRaces: Race[] = [
  ...CPU_FRAMES.map((entry) => duel({ ...entry, name: `${entry.name}, CPU`, frames: 60 })),
  ...WHOLE_FRAMES.map((entry) =>
    duel({ ...entry, name: `${entry.name}, whole`, frames: 30, wholeFrameOn: 'gpu' }),
  ),
];
