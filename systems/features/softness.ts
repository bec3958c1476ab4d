import type { SoftnessStore } from '../../components/softness.ts';
import { type Feature, Stage } from '../billboard/features.ts';
import { RECORD, SOFTNESS, skipQuad } from '../billboard/quads.ts';

export function createSoftnessFeature(Softness: SoftnessStore): Feature {
  const { distance } = Softness;
  return {
    component: Softness,
    stage: Stage.Image,
    adjuster: (quads) => (index, eid) => {
      if (Number.isFinite(distance[eid])) quads.records[index * RECORD + SOFTNESS] = distance[eid];
      else skipQuad(quads, index);
    },
    keepsBounds: true,
    steadyBeyond: () => -Infinity,
  };
}
