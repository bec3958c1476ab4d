import type { EntityId, World } from 'bitecs';
import type { SoftnessStore } from '../../components/softness.ts';
import { recordAt } from '../billboard/edit-record.ts';
import { type Feature, Stage } from '../billboard/features.ts';
import { getTickContext } from '../billboard/place.ts';
import { SOFTNESS, skipQuad } from '../view/quads.ts';

export function createSoftnessFeature(world: World, Softness: SoftnessStore): Feature {
  const { distance } = Softness;
  const { chunk } = getTickContext(world);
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
