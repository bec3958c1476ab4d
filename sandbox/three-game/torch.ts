import { addEntity, type World } from 'bitecs';
import {
  addBillboard,
  addBillboards,
  addFlipbook,
  addMaterial,
  addSoftness,
  Blend,
  Facing,
} from 'bitecs-billboards';
import { CylinderGeometry, Mesh, MeshLambertMaterial, PointLight, type Scene } from 'three';
import { addFlameClip, addPuffImage } from '../art/fire.ts';
import { noise, smoothstep } from '../art/numbers.ts';
import { onGround } from './ground.ts';

const [X, Y, Z] = onGround(9, 5.6, 1.6);
const PUFFS = 24;
const PUFF_SECONDS = 7;

/** Returns what shows the torch as it is at a time, in seconds. */
export function addTorch(world: World, scene: Scene): (time: number) => void {
  const post = new Mesh(new CylinderGeometry(0.09, 0.04, 1.7), new MeshLambertMaterial({ color: 0x4a3020 }));
  post.position.set(X, Y - 0.85, Z);
  post.castShadow = true;
  const light = new PointLight(0xff6a1c, 0, 12);
  light.position.set(X, Y + 0.3, Z);
  scene.add(post, light);

  const flame = addEntity(world);
  addBillboard(world, flame, {
    position: [X, Y - 0.1, Z],
    size: [0.65, 1.3],
    pivot: [0.5, 0.05],
    facing: Facing.AxisY,
    // Brighter than white, so that it blooms.
    color: [3.8, 2.9, 1.2],
    blend: Blend.Alpha,
  });
  addFlipbook(world, flame, { clip: addFlameClip(world) });

  const smoke = addBillboards(world, PUFFS, {
    frame: addPuffImage(world),
    color: [0.95, 0.95, 0.95],
    blend: Blend.Alpha,
  });
  addMaterial(world, smoke, { lit: true, normal: 'up', receiveShadow: true });
  addSoftness(world, smoke, { distance: 0.5 });

  return (time) => {
    light.intensity = 45 + noise(time * 8, 0) * 20;
    smoke.forEach((puff, nth) => {
      const age = (time / PUFF_SECONDS + nth / PUFFS) % 1;
      addBillboard(world, puff, {
        position: [X - age ** 2 * 4, Y + 0.9 + age * 3, Z - age ** 2 * 2 + Math.sin(nth * 5) * age * 0.4],
        size: 0.4 + age * 2,
        roll: nth + age * 2,
        opacity: smoothstep(0, 0.1, age) * (1 - age),
      });
    });
  };
}
