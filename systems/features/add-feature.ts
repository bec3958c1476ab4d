import type { World } from 'bitecs';
import { FIRST_FEATURE, getRoster, trackTrait } from '../../components/roster.ts';
import { type AllFeatures, type Feature, type Features, getFeatures } from '../billboard/features.ts';
import { HIDDEN } from '../billboard/quads.ts';
import { cullShaped } from './cull-shaped.ts';

/** Call it before any entity has the component. Returns the feature's bit in the roster's traits. */
export function addFeature(world: World, feature: Feature): number {
  const features = getFeatures(world);
  const { traits } = getRoster(world);
  features.all ??= createAllFeatures(features, traits);
  const { list } = features.all;
  const trait = FIRST_FEATURE << list.length;
  if (trait >= 2 ** (traits.BYTES_PER_ELEMENT * 8)) throw new RangeError('Too many features.');
  trackTrait(world, feature.component, trait);
  list.push({ feature, trait });
  list.sort((a, b) => a.feature.stage - b.feature.stage);
  if (feature.round) features.roundTraits |= trait;
  if (!feature.keepsBounds) features.roamingTraits |= trait;
  return trait;
}

function createAllFeatures(features: Features, traits: Uint16Array): AllFeatures {
  const list: AllFeatures['list'] = [];
  return {
    list,
    anyRoams: (ids, first, end) => (traitsAmong(ids, first, end, traits) & features.roamingTraits) !== 0,
    adjust(chunk, view) {
      const { ids, groups, count } = chunk;
      const present = traitsAmong(ids, 0, count, traits);
      for (const { feature, trait } of list) {
        if (!(present & trait) || !(view || feature.steadyBeyond)) continue;
        const adjustQuad = feature.adjuster(chunk, view);
        for (let index = 0; index < count; index++) {
          if (traits[ids[index]] & trait && groups[index] !== HIDDEN) adjustQuad(index, ids[index]);
        }
      }
    },
    cullShaped: (chunk, view) => cullShaped(chunk, view, traits, features.roundTraits),
    widen(bounds, eid) {
      if (traits[eid] < FIRST_FEATURE) return;
      for (const { feature, trait } of list) {
        if (!(traits[eid] & trait)) continue;
        bounds.range = Math.min(bounds.range, feature.range?.(eid) ?? Infinity);
        if (feature.steadyBeyond) continue;
        bounds.steady = false;
        bounds.reach = feature.reach?.(eid, bounds.reach) ?? Infinity;
      }
    },
    steadyBeyond(present, view, reach, group) {
      let distance = -Infinity;
      for (const { feature, trait } of list) {
        if (present & trait)
          distance = Math.max(distance, feature.steadyBeyond?.(view, reach, group) ?? Infinity);
      }
      return distance;
    },
  };
}

function traitsAmong(ids: Int32Array, first: number, end: number, traits: Uint16Array): number {
  let present = 0;
  for (let index = first; index < end; index++) present |= traits[ids[index]];
  return present;
}
