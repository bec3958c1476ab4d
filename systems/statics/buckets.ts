import { Facing, usesAxis } from '../../components/billboard.ts';
import { MIXED, showsImage, sourceOf, writesDepth } from '../view/batch-key.ts';
import type { Region, Split } from './regions.ts';

/** Past this many, the billboards of a new bucket are clustered together and turned one by one. */
const MAX_BUCKETS = 96;
/** Scattered axes would otherwise use up the buckets. */
const MAX_BUCKETS_FOR_NEW_AXIS = 48;

/** How far a billboard can show from its position, under any camera. */
export interface Bounds {
  /** World units. */
  radius: number;
  /** CSS pixels, on top of the radius. */
  pixels: number;
  /** The wind adds this share of both, times its strength. */
  sway: number;
  /** The distance from the eye past which it is hidden. */
  range: number;
}

/** What decides which Static billboards can share a cluster. */
export interface Profile extends Bounds {
  /** True if it must be placed as a moving one is. Then its facing, layers and batch key don't matter. */
  dependsOnView: boolean;
  castsShadow: boolean;
  /** Its features' entity flags. */
  features: number;
  facing: number;
  /** The one that it turns about. */
  axis: number[];
  layers: number;
  batchKey: number;
  /** A bit for its blend mode. */
  blendModes: number;
  /** The radius across its axis, which is all that turning about the axis moves. */
  swing: number;
}

/** Static billboards of about one profile. Its bounds hold them all, and its batch key may be MIXED. */
export interface Bucket extends Profile {
  /** Its first member's profile, which later ones must come near. */
  founder: Profile;
  regions: Region[];
  root: Region | Split | undefined;
}

const isWithin = (factor: number, a: number, b: number): boolean => a <= b * factor && b <= a * factor;

/** Clusters that write depth or cast are drawn whole. The others are taken apart, so their images may be in any bank. */
const canMix = (a: number, b: number): boolean =>
  !writesDepth(a) && !writesDepth(b) && (sourceOf(a) === sourceOf(b) || (showsImage(a) && showsImage(b)));

function fits({ founder }: Bucket, profile: Profile): boolean {
  if (founder.dependsOnView !== profile.dependsOnView || founder.features !== profile.features) return false;
  if (founder.castsShadow !== profile.castsShadow) return false;
  // One giant among small billboards would make all their clusters look near, and one long range would cull none.
  if (!isWithin(6, founder.radius, profile.radius) || !isWithin(2, founder.range, profile.range))
    return false;
  const { facing, axis, layers, batchKey } = founder;
  return (
    founder.dependsOnView ||
    (facing === profile.facing &&
      layers === profile.layers &&
      (batchKey === profile.batchKey || (!founder.castsShadow && canMix(batchKey, profile.batchKey))) &&
      axis[0] === profile.axis[0] &&
      axis[1] === profile.axis[1] &&
      axis[2] === profile.axis[2])
  );
}

/** Finds or makes the profile's bucket, and widens the bucket's bounds to hold it. */
export function bucketFor(buckets: Bucket[], profile: Profile, likely: Bucket | undefined): Bucket {
  const bucket = likely && fits(likely, profile) ? likely : findBucket(buckets, profile);
  if (bucket.batchKey !== profile.batchKey) bucket.batchKey = MIXED;
  bucket.blendModes |= profile.blendModes;
  if (profile.radius > bucket.radius) bucket.radius = profile.radius;
  if (profile.pixels > bucket.pixels) bucket.pixels = profile.pixels;
  if (profile.sway > bucket.sway) bucket.sway = profile.sway;
  if (profile.range > bucket.range) bucket.range = profile.range;
  if (profile.swing > bucket.swing) bucket.swing = profile.swing;
  return bucket;
}

function findBucket(buckets: Bucket[], profile: Profile): Bucket {
  for (const bucket of buckets) if (fits(bucket, profile)) return bucket;
  const { facing, axis, dependsOnView } = profile;
  const hasOwnAxis = usesAxis(facing) && (axis[0] !== 0 || axis[2] !== 0);
  if (!dependsOnView && buckets.length >= (hasOwnAxis ? MAX_BUCKETS_FOR_NEW_AXIS : MAX_BUCKETS))
    return findBucket(buckets, { ...profile, dependsOnView: true });

  const founder = { ...profile, axis: [...axis] };
  const bucket = {
    ...founder,
    layers: dependsOnView ? -1 : profile.layers,
    founder,
    regions: [],
    root: undefined,
  };
  buckets.push(bucket);
  return bucket;
}

/** A light has no screen to lie parallel to, so in a shadow view those facings turn toward the light itself. */
export const facingToLight = (facing: number): number =>
  facing === Facing.View ? Facing.Point : facing === Facing.ViewAxis ? Facing.Axis : facing;

/** Whether quads of this facing turn differently in different places. */
export const turnsTowardEye = (facing: number): boolean =>
  facing !== Facing.None && facing !== Facing.View && facing !== Facing.ViewAxis;
