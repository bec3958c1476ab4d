import { createSwing, populate, type Variety } from './populate.ts';
import { createRandom, type Scene } from './scene.ts';

const ORBIT = 400;

export interface SwarmOptions extends Variety {
  /** The cube's side. At 0 every particle is at one spot. */
  side?: number;
}

/** Particles about 1 m across in a cube, all in view and all moving, under an orbiting camera. */
export function swarm(count: number, options: SwarmOptions = {}): Scene {
  const { seed = 1, side = 200 } = options;
  const random = createRandom(seed);
  const scene = populate(count, 1, 'Point', options, random);
  for (let index = 0; index < count * 3; index++) scene.positions[index] = (random() - 0.5) * side;
  const swing = createSwing(scene.positions, count, [side / 50, side / 50, side / 50], random);

  function advance(frame: number) {
    swing(frame);
    scene.shots.forEach((shot, index) => {
      const angle = seed + frame / 100 + (index * Math.PI) / 2;
      shot.position = [Math.sin(angle) * ORBIT, 0, Math.cos(angle) * ORBIT];
      shot.target = [0, 0, 0];
    });
  }

  return { ...scene, moving: count, static: false, far: 1000, advance };
}
