import type { EntityId, World } from 'bitecs';
import { removeBillboards } from 'bitecs-billboards';
import { hash, mix } from '../art/numbers.ts';
import { HILLS, type TreeSite, treeAt } from '../scenery/land.ts';
import type { Job } from '../stage/jobs.ts';

export interface Sapling extends TreeSite {
  position: number[];
  /** Radians about +y. */
  yaw: number;
  color: number[];
}

export type Plant = (saplings: Sapling[]) => ArrayLike<EntityId>;

interface Planter {
  /** From the middle of the forest outward. */
  trees: EntityId[];
  /** Plants or fells at the forest's edge until it has `count` trees. */
  growTo: (count: number, plant: Plant, job: Job) => Promise<void>;
}

const BATCH = 1000;
const SQUARE_METRES_PER_SPOT = 52;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The tree for a spot on the hills, if one grows there. The same seed always gives the same tree. */
export function sow(x: number, z: number, seed: number): Sapling | undefined {
  const y = HILLS.heightAt(x, z);
  const site = treeAt(x, z, y, hash(seed, 3), hash(seed, 4));
  if (!site) return undefined;
  const shade = mix(0.8, 1.1, hash(seed, 5));
  const color = [shade * mix(0.88, 1.1, hash(seed, 6)), shade, shade * 0.95];
  return { kind: site.kind, height: site.height, position: [x, y - 0.15, z], yaw: hash(seed, 7) * 7, color };
}

/** Spots lie on a sunflower's spiral, so a larger forest is the smaller one with more around it. */
function sowSpot(spot: number): Sapling | undefined {
  const radius = Math.sqrt((spot * SQUARE_METRES_PER_SPOT) / Math.PI);
  const x = Math.cos(spot * GOLDEN_ANGLE) * radius + hash(spot, 1) * 5;
  const z = Math.sin(spot * GOLDEN_ANGLE) * radius + hash(spot, 2) * 5;
  return sow(x, z, spot);
}

export function createPlanter(world: World): Planter {
  const trees: EntityId[] = [];
  const spots: number[] = [];

  async function growTo(count: number, plant: Plant, job: Job): Promise<void> {
    const start = trees.length;
    while (trees.length !== count) {
      if (trees.length > count) {
        spots.length = Math.max(count, trees.length - BATCH);
        removeBillboards(world, trees.splice(spots.length));
      } else {
        const saplings: Sapling[] = [];
        const wanted = Math.min(BATCH, count - trees.length);
        for (let spot = (spots.at(-1) ?? 0) + 1; saplings.length < wanted; spot++) {
          const sapling = sowSpot(spot);
          if (!sapling) continue;
          saplings.push(sapling);
          spots.push(spot);
        }
        trees.push(...Array.from(plant(saplings)));
      }
      await job.step(
        count > start ? 'Planting trees' : 'Felling trees',
        (trees.length - start) / (count - start),
      );
    }
  }
  return { trees, growTo };
}
