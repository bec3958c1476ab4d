import type { World } from 'bitecs';
import { FIRST_FEATURE, getEntityFlags, trackFlag } from '../../components/ecs/entity-flags.ts';
import { HIDDEN } from '../view/quads.ts';
import { cullShaped } from './cull-shaped.ts';
import { type AllFeatures, type Feature, type Features, getFeatures } from './features.ts';

/** Call it before any entity has the component. Returns the feature's bit in the entity flags. */
export function addFeature(world: World, feature: Feature): number {
  const features = getFeatures(world);
  const { flags } = getEntityFlags(world);
  features.all ??= createAllFeatures(features, flags);
  const { list } = features.all;
  const flag = FIRST_FEATURE << list.length;
  if (flag <= 0) throw new RangeError('Too many features.');
  trackFlag(world, feature.component, flag);
  list.push({ feature, flag });
  list.sort((a, b) => a.feature.stage - b.feature.stage);
  if (feature.round) features.roundTraits |= flag;
  if (!feature.keepsBounds) features.roamingTraits |= flag;
  return flag;
}

function createAllFeatures(features: Features, flags: Uint32Array): AllFeatures {
  const list: AllFeatures['list'] = [];
  return {
    list,
    anyRoams: (ids, first, end) => (traitsAmong(ids, first, end, flags) & features.roamingTraits) !== 0,
    adjust(chunk, view) {
      const { ids, groups, count } = chunk;
      const present = traitsAmong(ids, 0, count, flags);
      for (const { feature, flag } of list) {
        if (!(present & flag) || !(view || feature.steadyBeyond)) continue;
        const adjustQuad = feature.adjuster(chunk, view);
        for (let index = 0; index < count; index++) {
          if (flags[ids[index]] & flag && groups[index] !== HIDDEN) adjustQuad(index, ids[index]);
        }
      }
    },
    cullShaped: (chunk, view) => cullShaped(chunk, view, flags, features.roundTraits),
    widen(bounds, eid) {
      if (flags[eid] < FIRST_FEATURE) return;
      for (const { feature, flag } of list) {
        if (!(flags[eid] & flag)) continue;
        bounds.range = Math.min(bounds.range, feature.range?.(eid) ?? Infinity);
        if (feature.steadyBeyond) continue;
        bounds.steady = false;
        bounds.reach = feature.reach?.(eid, bounds.reach) ?? Infinity;
      }
    },
    steadyBeyond(present, view, reach, group) {
      let distance = -Infinity;
      for (const { feature, flag } of list) {
        if (present & flag)
          distance = Math.max(distance, feature.steadyBeyond?.(view, reach, group) ?? Infinity);
      }
      return distance;
    },
  };
}

function traitsAmong(ids: Int32Array, first: number, end: number, flags: Uint32Array): number {
  let present = 0;
  for (let index = first; index < end; index++) present |= flags[ids[index]];
  return present;
}
