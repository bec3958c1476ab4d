import { addEntity, type EntityId, hasComponent, removeEntity } from 'bitecs';
import {
  addBillboard,
  addMaterial,
  addSoftness,
  addStretch,
  type BillboardOptions,
  Blend,
  Facing,
  getStretchStores,
} from 'bitecs-billboards';
import { addPuffImage, addSpotImage } from '../art/fire.ts';
import { type Color, createRandom, mix, smoothstep, TURN } from '../art/numbers.ts';
import { Layer } from '../stage/layers.ts';
import type { Stage } from '../stage/stage.ts';

interface Motion {
  velocity: number[];
  /** Seconds. */
  life: number;
  /** Metres a second squared, upward. */
  lift: number;
  /** Metres a second, on the quad's sides. */
  growth: number;
  /** The most opaque that it gets. */
  density: number;
}

interface Particle extends Motion {
  age: number;
}

interface Particles {
  /** `lift` is above 0 for sparks that ride hot air, and below it for ones that fall. */
  spark: (position: number[], speed: number, lift: number, scale?: number) => void;
  puff: (position: number[], color: Color, size: number, life: number) => EntityId;
  /** A puff that creeps along the ground, toward `heading` radians from +z. */
  wisp: (position: number[], color: Color, heading: number) => void;
  /** Moves, fades and removes them. */
  update: (seconds: number) => void;
  /** Metres a second, along x. */
  wind: number;
}

/** The share of its speed through the air that a particle loses in a second. */
const DRAG = 0.9;
/** Beyond this many, the oldest make way. While time stands still, none would go by itself. */
const MOST_PARTICLES = 3000;

export function createParticles({ world, stores }: Stage): Particles {
  const { Transform, Billboard } = stores;
  const { Stretch } = getStretchStores(world);
  /** The oldest first. */
  const living = new Map<EntityId, Particle>();
  const [spot, cloud] = [addSpotImage(world), addPuffImage(world)];
  const random = createRandom(3);

  function remove(eid: EntityId): void {
    living.delete(eid);
    removeEntity(world, eid);
  }

  function emit(look: BillboardOptions, motion: Motion): EntityId {
    if (living.size === MOST_PARTICLES) remove(living.keys().next().value as EntityId);
    const eid = addEntity(world);
    addBillboard(world, eid, {
      ...look,
      facing: Facing.View,
      opacity: motion.growth ? 0 : motion.density,
      layers: Layer.particles,
    });
    living.set(eid, { ...motion, age: 0 });
    return eid;
  }

  function move(eid: EntityId, particle: Particle, seconds: number): void {
    const { velocity, age, life, lift, growth, density } = particle;
    const drag = 1 - Math.exp(-DRAG * seconds);
    const eddy = Math.sin(Transform.y[eid] * 2.2 + eid) * 0.7;
    velocity[0] = mix(velocity[0], particles.wind + eddy, drag);
    velocity[1] = mix(velocity[1], 0, drag) + lift * seconds;
    velocity[2] = mix(velocity[2], 0, drag);
    if (hasComponent(world, eid, Stretch)) {
      [Stretch.velocityX[eid], Stretch.velocityY[eid], Stretch.velocityZ[eid]] = velocity;
    }
    Transform.x[eid] += velocity[0] * seconds;
    Transform.y[eid] += velocity[1] * seconds;
    Transform.z[eid] += velocity[2] * seconds;
    Billboard.width[eid] = Billboard.height[eid] += growth * seconds;
    Billboard.roll[eid] += growth * seconds * (eid % 2 ? 1 : -1);
    Billboard.opacity[eid] =
      density * (growth ? smoothstep(0, 0.12, age / life) : 1) * smoothstep(1, 0.3, age / life);
  }

  const particles: Particles = {
    wind: 0,
    spark(position, speed, lift, scale = 1) {
      const velocity = [random(-0.6, 0.6), random(0.3, 1.2), random(-0.6, 0.6)].map((part) => part * speed);
      const look = {
        position,
        frame: spot,
        size: random(0.025, 0.045) * scale,
        color: [3, random(1, 2.2), 0.5],
        blend: Blend.Brighten,
      };
      const eid = emit(look, {
        velocity,
        life: random(0.6, lift > 0 ? 2.4 : 1),
        lift,
        growth: 0,
        density: 1,
      });
      addStretch(world, eid, { seconds: 0.06 });
    },
    puff(position, color, size, life) {
      const velocity = [random(-0.3, 0.3), random(0.3, 0.9), random(-0.3, 0.3)].map((part) => part * size);
      const look = { position, frame: cloud, size, color, roll: random(0, TURN) };
      const eid = emit(look, { velocity, life, lift: 0.6, growth: (size * 1.8) / life, density: 0.55 });
      addSoftness(world, eid, { distance: size });
      addMaterial(world, eid, { lit: true, normal: 'round' });
      return eid;
    },
    wisp(position, color, heading) {
      const velocity = [Math.sin(heading) * 2.4, 0, Math.cos(heading) * 2.4];
      const look = { position, frame: cloud, size: 1.5, color, roll: random(0, TURN) };
      const eid = emit(look, { velocity, life: 5, lift: 0, growth: 0.3, density: 1 });
      addSoftness(world, eid, { distance: 1 });
      addMaterial(world, eid, { lit: true, normal: 'up' });
    },
    update(seconds) {
      for (const [eid, particle] of living) {
        particle.age += seconds;
        if (particle.age < particle.life) move(eid, particle, seconds);
        else remove(eid);
      }
    },
  };
  return particles;
}
