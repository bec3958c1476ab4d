import { instancedMesh, instancedMeshBvh, product } from '../contenders/index.ts';
import { type Contender, type Figure, type LaneResult, lanesOn, type Race, type Results } from '../race.ts';
import type { Scene } from '../scenes/scene.ts';

export const INSTANCED_MESHES = [instancedMesh, instancedMeshBvh];

/** 100, 5k, 1m. */
export const countName = (count: number) =>
  count >= 1e6 ? `${count / 1e6}m` : count >= 1e3 ? `${count / 1e3}k` : `${count}`;

/** Small scenes need many frames before the JIT settles; large ones can't afford them. */
export const framesFor = (count: number) =>
  count <= 100 ? 400 : count <= 10_000 ? 160 : count <= 100_000 ? 60 : 14;

/** How many times faster the product is than the fastest of these peers. */
export function speedUp(results: Results, peers: Contender[], atLeast?: number): Figure {
  const best = results(...peers);
  return {
    label: `faster than ${best.name}`,
    value: best.median / results(product).median,
    unit: '×',
    times: [results(product).median, best.median],
    atLeast,
  };
}

/** One lane's median frame over another's. */
export function costOver(label: string, tested: LaneResult, against: LaneResult, atMost?: number): Figure {
  const times: Figure['times'] = [tested.median, against.median];
  return { label, value: tested.median / against.median, unit: '×', times, atMost };
}

export interface Duel extends Pick<Race, 'name' | 'frames' | 'wholeFrameOn'> {
  scene: () => Scene;
  /** The least ratio to the fastest of the peers. Without it the ratio is only reported. */
  atLeast?: number;
  /** InstancedMesh2 with and without its BVH, unless given. */
  peers?: Contender[];
  /** Peers whose ratio is reported but is no target. */
  guests?: Contender[];
  /** The product, set up in another way. */
  ours?: Contender;
}

/** The usual race: the product against peers, on one scene. */
export function duel({
  scene,
  atLeast,
  peers = INSTANCED_MESHES,
  guests = [],
  ours = product,
  ...race
}: Duel): Race {
  return {
    ...race,
    lanes: lanesOn(scene, ours, ...peers, ...guests),
    figures: (results) => [
      speedUp(results, peers, atLeast),
      ...guests.map((guest) => speedUp(results, [guest])),
    ],
  };
}
