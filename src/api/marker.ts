import type { World } from 'bitecs';
import { Facing } from '../../components/billboard.ts';
import { checkFlag, checkNumber, checkNumbers, checkOptionNames } from '../../components/ecs/checks.ts';
import { createMarkerStore } from '../../components/marker.ts';
import { getStores } from '../../components/stores.ts';
import { createMarkerFeature } from '../../systems/marker/marker.ts';
import { featureStores } from './feature-stores.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

/** A factor that is `from` up to the distance `near`, `to` from `far` on, and changes evenly between. */
export interface DistanceRamp {
  near: number;
  far: number;
  /** Defaults to 1. */
  from?: number;
  /** Defaults to 0. */
  to?: number;
}

/** Pixels are CSS pixels. */
export interface MarkerOptions {
  /** The billboard's size is in pixels. Only a quad parallel to the screen can keep it, so `Point` becomes `View`. */
  inPixels?: boolean;
  /** Limits to the height on screen. */
  minPixels?: number;
  maxPixels?: number;
  /** World units along the quad's right and up. */
  offset?: ArrayLike<number>;
  /** The same in pixels. */
  pixelOffset?: ArrayLike<number>;
  /** Keeps the quad on whole device pixels, so that an image at its own size stays sharp. */
  snap?: boolean;
  /** Multiplies the size and the offsets. */
  scaleByDistance?: DistanceRamp;
  /** Multiplies the opacity. */
  fadeByDistance?: DistanceRamp;
  /** World units toward the camera, to keep the quad out of the ground or a wall. It looks no larger. */
  depthOffset?: number;
  /** Draws it over everything. */
  onTop?: boolean;
}

// biome-ignore format: a list of words
const OPTION_NAMES: (keyof MarkerOptions)[] = [
  'inPixels', 'minPixels', 'maxPixels', 'offset', 'pixelOffset', 'snap',
  'scaleByDistance', 'fadeByDistance', 'depthOffset', 'onTop',
];

export const getMarkerStores = /* @__PURE__ */ featureStores(
  'Marker',
  createMarkerStore,
  createMarkerFeature,
);

function readRamp(name: string, ramp: DistanceRamp | undefined, most: number): Partial<DistanceRamp> {
  if (ramp === undefined) return {};
  checkNumber(`${name}.near`, ramp?.near ?? null, 0);
  checkOptionNames(name, ramp, ['near', 'far', 'from', 'to']);
  const { near, far, from = 1, to = 0 } = ramp;
  checkNumber(`${name}.far`, far ?? null, near);
  checkNumber(`${name}.from`, from, 0, most);
  checkNumber(`${name}.to`, to, 0, most);
  return { near, far, from, to };
}

/** On an entity that is a marker already, it changes only what it is given. */
export function addMarker(world: World, entities: Entities, options: MarkerOptions = {}): void {
  const ids = checkAddCall('addMarker', world, entities, options, OPTION_NAMES);
  const { Marker } = getMarkerStores(world);
  const { inPixels, minPixels, maxPixels, offset, pixelOffset, snap, depthOffset, onTop } = options;
  checkFlag('inPixels', inPixels);
  checkFlag('snap', snap);
  checkFlag('onTop', onTop);
  checkNumber('minPixels', minPixels, 0);
  for (const eid of ids) {
    const { minPixels: least = Marker.minPixels[eid], maxPixels: most = Marker.maxPixels[eid] } = options;
    if (most !== Infinity) checkNumber('maxPixels', most, least);
  }
  checkNumbers('offset', offset, 2);
  checkNumbers('pixelOffset', pixelOffset, 2);
  checkNumber('depthOffset', depthOffset);
  const scale = readRamp('scaleByDistance', options.scaleByDistance, Infinity);
  const fade = readRamp('fadeByDistance', options.fadeByDistance, 1);

  const { facing } = getStores(world).Billboard;
  for (const eid of ids) if (inPixels && facing[eid] === Facing.Point) facing[eid] = Facing.View;
  // biome-ignore format: a row for each option
  writeComponent(world, ids, Marker, {
    inPixels, minPixels, maxPixels, snap, depthOffset, onTop,
    offsetX: offset?.[0], offsetY: offset?.[1],
    pixelOffsetX: pixelOffset?.[0], pixelOffsetY: pixelOffset?.[1],
    scaleNear: scale.near, scaleFar: scale.far, scaleFrom: scale.from, scaleTo: scale.to,
    fadeNear: fade.near, fadeFar: fade.far, fadeFrom: fade.from, fadeTo: fade.to,
  });
}
