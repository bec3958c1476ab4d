import { addEntity, type World } from 'bitecs';
import { addBillboard, addDirectional, addFlipbook, addMaterial, Facing } from 'bitecs-billboards';
import { EllipseCurve } from 'three';
import { VILLAGERS } from '../art/folk.ts';
import { addPuppet, PUPPET_QUAD } from '../art/puppet.ts';
import { onGround } from './ground.ts';

const PATH = new EllipseCurve(7, 0, 2, 5.5);

/** Returns what puts the walker at a share of the way round the path. */
export function addWalker(world: World): (lap: number) => void {
  const walker = addEntity(world);
  addBillboard(world, walker, { ...PUPPET_QUAD, facing: Facing.AxisY });
  addFlipbook(world, walker, { clip: addPuppet(world, VILLAGERS[3]) });
  addMaterial(world, walker, { lit: true, normal: 'round', castShadow: true, receiveShadow: true });

  return (lap) => {
    const [point, ahead] = [PATH.getPointAt(lap), PATH.getTangentAt(lap)];
    addBillboard(world, walker, { position: onGround(point.x, point.y, 0.03) });
    addDirectional(world, walker, { heading: Math.atan2(ahead.x, ahead.y) });
  };
}
