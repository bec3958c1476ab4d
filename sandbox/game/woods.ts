import { addComponent, type EntityId, query } from 'bitecs';
import {
  addBillboard,
  addBillboards,
  addFade,
  addMaterial,
  addVisibleRange,
  Facing,
  removeBillboards,
  trackBillboards,
} from 'bitecs-billboards';
import type { SpeciesId } from 'bitecs-billboards/impostors';
import { quat } from 'gl-matrix';
import { addGrassImages } from '../art/grass.ts';
import { createRandom, hash } from '../art/numbers.ts';
import { HILLS } from '../scenery/land.ts';
import { GRASS } from '../scenery/materials.ts';
import { Layer } from '../stage/layers.ts';
import type { Rig } from '../stage/rig.ts';
import type { Stage } from '../stage/stage.ts';
import { plantImpostors } from '../trees/plant.ts';
import { type Sapling, sow } from '../trees/planter.ts';
import { createStream } from './stream.ts';

export interface Woods {
  /** The standing trees. */
  trees: Map<EntityId, Tree>;
  /** Streams the land around the player, and lets felled trees fall. */
  update: (seconds: number) => void;
  /** Returns whether this blow felled it. */
  chop: (eid: EntityId) => boolean;
}

interface Tree extends Sapling {
  /** Names it across unloading. */
  seed: number;
  blows: number;
}

/** Of trees in a chunk. */
const ROWS = 4;
const BLOWS_TO_FELL = 3;
const FALL_SECONDS = 2.4;
const GRASS_RANGE = 36;

export function createWoods({ world }: Stage, rig: Rig, species: SpeciesId[]): Woods {
  const plant = plantImpostors(world, species);
  const grass = addGrassImages(world);
  const trees = new Map<EntityId, Tree>();
  const felled = new Set<number>();
  const Falling: { upright: quat; axis: number[]; age: number }[] = [];

  const streamTrees = createStream(40, rig.sight * 1.2, (x, z, size) => {
    const saplings: Tree[] = [];
    for (let spot = 0; spot < ROWS ** 2; spot++) {
      const seed = Math.floor(hash(x + spot, z) * 2 ** 31);
      const [across, down] = [
        (spot % ROWS) + hash(seed, 1) * 0.8,
        Math.floor(spot / ROWS) + hash(seed, 2) * 0.8,
      ];
      const sapling = !felled.has(seed) && sow(x + (across * size) / ROWS, z + (down * size) / ROWS, seed);
      if (sapling) saplings.push({ ...sapling, seed, blows: 0 });
    }
    const remaining = trackBillboards(world, plant(saplings));
    remaining().forEach((eid, nth) => trees.set(eid, saplings[nth]));
    return () => {
      for (const eid of remaining()) trees.delete(eid);
      removeBillboards(world, remaining());
    };
  });

  const streamGrass = createStream(16, GRASS_RANGE, (x, z, size) => {
    const random = createRandom(x * 4099 + z);
    const spots = Array.from({ length: 170 }, () => [x + random(0, size), z + random(0, size)])
      .map(([spotX, spotZ]) => [spotX, HILLS.heightAt(spotX, spotZ) - 0.03, spotZ])
      .filter(([, height]) => height > 0.6);
    const tufts = addBillboards(world, spots.length, {
      positions: spots.flat(),
      frames: spots.map(() => grass[Math.floor(random(0, grass.length))]),
      sizes: spots.map(() => random(0.35, 0.7)),
      facing: Facing.AxisY,
      layers: Layer.grass,
      static: true,
    });
    addMaterial(world, tufts, GRASS);
    addVisibleRange(world, tufts, { far: GRASS_RANGE, fade: 14 });
    return () => removeBillboards(world, tufts);
  });

  function chop(eid: EntityId): boolean {
    const tree = trees.get(eid);
    if (!tree || ++tree.blows < BLOWS_TO_FELL) return false;
    trees.delete(eid);
    felled.add(tree.seed);
    const axis = [-Math.sin(rig.yaw + 0.5), 0, -Math.cos(rig.yaw + 0.5)];
    addComponent(world, eid, Falling);
    Falling[eid] = { upright: quat.setAxisAngle([], [0, 1, 0], tree.yaw), axis, age: 0 };
    addFade(world, eid, { to: 0, delay: FALL_SECONDS / 2, duration: FALL_SECONDS / 2, remove: true });
    return true;
  }

  function update(seconds: number): void {
    streamTrees(rig.x, rig.z);
    streamGrass(rig.x, rig.z);
    for (const eid of query(world, [Falling])) {
      const fall = Falling[eid];
      fall.age += seconds;
      const lean = quat.setAxisAngle([], fall.axis, 1.5 * (fall.age / FALL_SECONDS) ** 2);
      addBillboard(world, eid, { rotation: quat.multiply(lean, lean, fall.upright) });
    }
  }
  return { trees, update, chop };
}
