import { addFade, addMaterial, addShader, getMaterialStores } from 'bitecs-billboards';
import { paintPixels } from '../art/canvas.ts';
import { TOADSTOOLS } from '../art/folk.ts';
import { makeName } from '../art/names.ts';
import { createRandom, roughNoise, TURN } from '../art/numbers.ts';
import { addPuppet } from '../art/puppet.ts';
import { type Cast, type Character, createCast } from '../effects/characters.ts';
import { surfaceAt } from '../scenery/land.ts';
import type { Rig } from '../stage/rig.ts';
import type { Stage } from '../stage/stage.ts';
import fragment from './dissolve.frag.glsl?raw';

interface Herd extends Cast {
  /** Keeps toadstools roaming around the player. */
  update: (seconds: number) => void;
  /** Returns whether this blow was its last. */
  strike: (toadstool: Character) => boolean;
}

const HERD_SIZE = 14;
/** Metres from the player at which one is left behind. */
const LOST = 70;
const DAMAGE = 0.34;
const FLASH_SECONDS = 0.25;
const DISSOLVE_SECONDS = 1.8;

export function createHerd(stage: Stage, rig: Rig): Herd {
  const { world } = stage;
  const { Transform } = stage.stores;
  const { Material } = getMaterialStores(world);
  const noise = paintPixels(128, 128, (u, v) => [roughNoise(u * 6, v * 8, 3), 0, 0, 1]);
  const dissolve = addShader(world, { key: 'dissolve', fragment, uniforms: { noise, glow: [4, 1.1, 0.25] } });
  const cast = createCast(stage, 30);
  const clips = TOADSTOOLS.map((pose) => addPuppet(world, pose));
  const random = createRandom(11);
  let age = 0;
  const homes = new WeakMap<Character, number[]>();

  function sprout(distance: number, toTheLeft: number): void {
    const angle = rig.yaw + toTheLeft;
    const [x, z] = [rig.x - Math.sin(angle) * distance, rig.z - Math.cos(angle) * distance];
    if (surfaceAt(x, z) < 0.5) return;
    const clip = clips[Math.floor(random(0, clips.length))];
    homes.set(cast.add(makeName(random), clip, [x, 0, z], rig.yaw + random(-TURN, TURN) / 5), [x, z]);
  }
  [13, 20, 9, 17, 26, 12, 19].forEach((distance, nth) => sprout(distance, 0.52 - nth * 0.18));

  function update(seconds: number): void {
    age += seconds;
    if (seconds > 0 && cast.characters.size < HERD_SIZE) sprout(random(30, 55), random(-1.5, 1.5));
    for (const toadstool of cast.characters) {
      const { body, health } = toadstool;
      const [x, z] = homes.get(toadstool) as number[];
      const round = age * 0.25 + body;
      const pace = health > 0 ? 3 - health * 2 : 0;
      cast.steer(toadstool, x + Math.sin(round) * 3, z + Math.cos(round) * 3, seconds, seconds * pace);
      Transform.y[body] = surfaceAt(Transform.x[body], Transform.z[body]);
      Material.overlayAmount[body] = Math.max(Material.overlayAmount[body] - seconds / FLASH_SECONDS, 0);
      if (health === 0) Material.param0[body] += seconds / DISSOLVE_SECONDS;
      const isLost = Math.hypot(x - rig.x, z - rig.z) > LOST;
      if (isLost || (health === 0 && Material.param0[body] > 1)) cast.remove(toadstool);
    }
  }

  function strike(toadstool: Character): boolean {
    if (toadstool.health === 0) return false;
    cast.setHealth(toadstool, toadstool.health - DAMAGE);
    const { body, tag, bar, health } = toadstool;
    addMaterial(world, body, { overlay: [1, 1, 1, 1] });
    if (health > 0) return false;
    addMaterial(world, body, { shader: dissolve });
    addFade(world, [tag, bar], { to: 0, duration: 0.3 });
    return true;
  }
  return { ...cast, update, strike };
}
