import { type IdSet, listMembers } from '../../components/ecs/id-set.ts';
import { asSolid } from '../view/batch-key.ts';
import { placeQuads } from './place-quads.ts';
import type { TickContext } from './tick-context.ts';

/** Gives the moving billboards that cast a shadow their quads in the active view. Only a feature can make one cast. */
export function placeCasters(context: TickContext, adjusted: IdSet): void {
  const { castsShadow, adjusting } = context.features;
  const candidates = listMembers(adjusted);
  if (casters.length < candidates.length) casters = new Int32Array(candidates.length * 2);
  let count = 0;
  for (let index = 0; index < candidates.length; index++)
    if (castsShadow(candidates[index])) casters[count++] = candidates[index];
  placeQuads(context, casters.subarray(0, count), adjusting);
}

let casters = /* @__PURE__ */ new Int32Array(0);

/** A shadow map holds only depths, so blended quads go into it as cutouts. */
export function makeSolid({ batchKeys, count }: { batchKeys: Uint16Array; count: number }): void {
  for (let index = 0; index < count; index++) batchKeys[index] = asSolid(batchKeys[index]);
}
