import { type World } from 'bitecs';
import { createDirectionalStore } from '../../components/directional.ts';
import { checkChoice, checkFlag, checkNumber, checkOptionNames } from '../../components/ecs/checks.ts';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { listMembers } from '../../components/ecs/id-set.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import {
  createDirection,
  getDirectionTable,
  type Ring,
  storeRing,
} from '../../components/resources/directions.ts';
import type { FrameId } from '../../components/resources/frames.ts';
import { createDirectionalFeature } from '../../systems/directional/directional.ts';
import { type Clip, getClipFrames } from './clips.ts';
import { featureStores } from './feature-stores.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

export interface DirectionalOptions {
  /** Radians about the entity's +y, on top of its Transform's rotation. */
  heading?: number;
}

export interface DirectionsOptions {
  /** The views go only half way round, from front to back, and their mirror images serve the other side. */
  mirror?: boolean;
  /** The way on screen that the character turns first: 'left' (the default) for s, sw, w…, or 'right' for s, se, e…. */
  turn?: 'left' | 'right';
}

export const getDirectionalStores = /* @__PURE__ */ featureStores(
  'Directional',
  createDirectionalStore,
  createDirectionalFeature,
);

/** Makes a billboard show, in place of its frame, the view from `addDirections` that suits each camera. */
export function addDirectional(world: World, entities: Entities, options: DirectionalOptions = {}): void {
  const ids = checkAddCall('addDirectional', world, entities, options, ['heading']);
  checkNumber('heading', options.heading);
  writeComponent(world, ids, getDirectionalStores(world).Directional, options);
}

/**
 * Says how a frame, or each frame of a clip, looks from all round. The first view is from the front (+z), and in the
 * others the character turns by even steps. A frame that had views already gets these instead.
 */
export function addDirections(
  world: World,
  views: ArrayLike<FrameId | Clip>,
  options: DirectionsOptions = {},
): void {
  checkOptionNames('addDirections', options, ['mirror', 'turn']);
  checkFlag('mirror', options.mirror);
  checkChoice('turn', options.turn, ['left', 'right']);
  const rings = toRings(world, views, options);

  const table = getDirectionTable(world);
  table.onGrowth = () => widenBounds(world);
  for (const ring of rings) storeRing(table, ring);
}

function widenBounds(world: World): void {
  const entityFlags = getEntityFlags(world);
  for (const eid of listMembers(trackQuery(world, getDirectionalStores(world).Directional).members))
    touchIfStatic(entityFlags, eid);
}

function toRings(
  world: World,
  views: ArrayLike<FrameId | Clip>,
  { mirror, turn }: DirectionsOptions,
): Iterable<Ring> {
  if (!(views?.length > 0))
    throw new RangeError('There are no views. Give an array of frame ids or of clips.');
  const strips = Array.from(views, (view) =>
    getClipFrames(world, typeof view === 'object' ? view : { frames: [view] }),
  );
  const odd = strips.findIndex((strip) => strip.length !== strips[0].length);
  if (odd >= 0) {
    throw new RangeError(
      `View ${odd} has ${strips[odd].length} frames and the front has ${strips[0].length}. Give clips of one length.`,
    );
  }
  const rings = new Map<FrameId, Ring>();
  strips[0].forEach((front, step) => {
    const side = strips.map((strip) => strip[step].id);
    const otherSide = mirror ? side.slice(1, -1).reverse() : [];
    const ring = [
      ...side.map((frame) => createDirection(frame, false)),
      ...otherSide.map((frame) => createDirection(frame, true)),
    ];
    // A ring runs toward the entity's +x, from where it is seen to face left.
    if (turn === 'right') ring.push(...ring.splice(1).reverse());
    if (rings.get(front.id)?.some(({ frame }, index) => frame !== ring[index].frame)) {
      throw new RangeError(
        `The front clip repeats a frame at step ${step}, but the other views differ there. Add its image twice.`,
      );
    }
    rings.set(front.id, ring);
  });
  return rings.values();
}
