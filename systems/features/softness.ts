import type { EntityId, World } from 'bitecs';
import type { SoftnessStore } from '../../components/softness.ts';
import { type Feature, Stage } from '../billboard/features.ts';
import { getScene } from '../billboard/place.ts';
import { SOFTNESS, skipQuad } from '../billboard/quads.ts';
import { recordAt } from './edit-record.ts';

export function createSoftnessFeature(world: World, Softness: SoftnessStore): Feature {
  const { distance } = Softness;
  const { chunk } = getScene(world);
  const { records } = chunk;

  function adjustQuad(index: number, eid: EntityId): void {
    if (Number.isFinite(distance[eid])) records[recordAt(index) + SOFTNESS] = distance[eid];
    else skipQuad(chunk, index);
  }

  return {
    component: Softness,
    stage: Stage.Image,
    adjuster: () => adjustQuad,
    keepsBounds: true,
    steadyBeyond: () => -Infinity,
  };
}
