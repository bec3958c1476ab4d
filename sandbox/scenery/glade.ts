import { addEntity, type World } from 'bitecs';
import {
  addBillboard,
  addMaterial,
  Blend,
  Facing,
  type FrameId,
  type MaterialOptions,
} from 'bitecs-billboards';
import { addGrassImages } from '../art/grass.ts';
import { createRandom, TURN } from '../art/numbers.ts';
import { addTreeImages } from '../art/trees.ts';
import { GRASS, TREE } from './materials.ts';

interface GladeOptions {
  /** Metres from the origin to where the grass begins, and the trees. */
  grassFrom: number;
  treesFrom: number;
}

/** Rings flat ground with grass and trees. */
export function addGlade(world: World, { grassFrom, treesFrom }: GladeOptions): void {
  const random = createRandom(7);
  function scatter(
    count: number,
    frames: FrameId[],
    from: number,
    to: number,
    height: number,
    blend: Blend,
    material: MaterialOptions,
  ): void {
    for (let nth = 0; nth < count; nth++) {
      const [angle, distance, shade] = [
        random(0, TURN),
        from + (to - from) * random() ** 1.5,
        random(0.8, 1.05),
      ];
      const plant = addEntity(world);
      addBillboard(world, plant, {
        position: [Math.sin(angle) * distance, 0, Math.cos(angle) * distance],
        frame: frames[Math.floor(random(0, frames.length))],
        size: height * random(0.65, 1.2),
        color: [shade, shade, shade],
        facing: Facing.AxisY,
        blend,
        static: true,
      });
      addMaterial(world, plant, material);
    }
  }
  const [spruce, ...broadleaves] = addTreeImages(world);
  scatter(360, [spruce, spruce, spruce, ...broadleaves], treesFrom, treesFrom + 60, 10, Blend.Cutout, TREE);
  scatter(1200, addGrassImages(world), grassFrom, treesFrom + 4, 0.42, Blend.Alpha, GRASS);
}
