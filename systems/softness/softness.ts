import type { World } from 'bitecs';
import type { SoftnessStore } from '../../components/softness.ts';
import { recordAt, skipQuad } from '../billboard/chunk.ts';
import type { Feature } from '../billboard/features.ts';
import { getTickContext } from '../billboard/tick-context.ts';
import { SOFTNESS } from '../view/record.ts';

export function createSoftnessFeature(world: World, Softness: SoftnessStore): Feature {
  const { distance } = Softness;
  const { chunk } = getTickContext(world);
  const { records } = chunk;
  return {
    name: 'softness',
    component: Softness,
    adjust(index, eid) {
      if (Number.isFinite(distance[eid])) records[recordAt(index) + SOFTNESS] = distance[eid];
      else skipQuad(chunk, index);
    },
  };
}
