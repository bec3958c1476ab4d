import type { EntityId, World } from 'bitecs';
import { addBillboards, addMaterial, Facing } from 'bitecs-billboards';
import { addImpostors, type SpeciesId } from 'bitecs-billboards/impostors';
import { addGrassImages } from '../art/grass.ts';
import { createRandom, TURN } from '../art/numbers.ts';
import { treeAt } from '../scenery/land.ts';
import { EAST, heightAt, onGround, SOUTH } from './ground.ts';

/** Metres round the origin without trees. */
const CLEARING = 42;
/** Square metres for each tree in the thick of the woods. */
const TREE_ROOM = 36;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** By kind. They turn one model into dark green, green, gold and red trees. */
const TINTS = [
  [0.6, 0.78, 0.9],
  [0.9, 0.95, 0.9],
  [1.45, 1.02, 0.7],
  [1.5, 0.6, 0.6],
];

/** Plants in a spiral, outward from the clearing. */
export function plantForest(world: World, species: SpeciesId, count: number): ArrayLike<EntityId> {
  const random = createRandom(1);
  const [positions, rotations, scales, colors]: number[][] = [[], [], [], []];
  for (let spot = 0; scales.length < count; spot++) {
    const out = Math.sqrt(CLEARING ** 2 + (spot * TREE_ROOM) / Math.PI);
    const x = Math.cos(spot * GOLDEN_ANGLE) * out + random(-2, 2);
    const z = Math.sin(spot * GOLDEN_ANGLE) * out + random(-2, 2);
    const y = heightAt(x, z);
    const site = treeAt(x + EAST, z + SOUTH, y, random(), random());
    if (!site) continue;
    const turn = random(0, TURN);
    positions.push(x, y, z);
    rotations.push(0, Math.sin(turn), 0, Math.cos(turn));
    scales.push(site.height / 11);
    colors.push(...TINTS[site.kind].map((tint) => tint * random(0.94, 1.06)));
  }
  const trees = addImpostors(world, count, { species, positions, rotations, scales, colors, static: true });
  addMaterial(world, trees, { castShadow: true, receiveShadow: true, sway: 0.1 });
  return trees;
}

/** Thickest at the origin. */
export function plantGrass(world: World, tries: number): void {
  const random = createRandom(2);
  const images = addGrassImages(world);
  const spots = Array.from({ length: tries }, () => {
    const [angle, out] = [random(0, TURN), random() ** 0.75 * CLEARING];
    return onGround(Math.cos(angle) * out, Math.sin(angle) * out);
  }).filter(([, height]) => height > 0.55);
  const tufts = addBillboards(world, spots.length, {
    positions: spots.flat(),
    frames: spots.map(() => images[Math.floor(random() ** 4 * images.length)]),
    sizes: spots.map(() => random(0.3, 0.6)),
    facing: Facing.AxisY,
    static: true,
  });
  addMaterial(world, tufts, { lit: true, normal: 'up', receiveShadow: true, sway: 1 });
}
