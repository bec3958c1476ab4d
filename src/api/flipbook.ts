import { removeComponent, type World } from 'bitecs';
import { checkChoice, checkNumber } from '../../components/ecs/checks.ts';
import { forEachSurvivor } from '../../components/ecs/entity-ids.ts';
import { Playback } from '../../components/flipbook.ts';
import type { ClipId } from '../../components/resources/clips.ts';
import { type FlipbookStores, getFlipbooks } from '../../systems/flipbook/flipbooks.ts';
import { type Clip, getClip, takeClip } from './clips.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

export interface FlipbookOptions {
  /** A clip, or its id from `addClip`, which is quicker for many entities. */
  clip: Clip | ClipId;
  /** Defaults to `Playback.Loop`. */
  playback?: Playback;
  /** Defaults to 1. A negative speed plays backward from the end. */
  speed?: number;
  /** Seconds of the clip to skip, so that a crowd doesn't move in step. */
  offset?: number;
}

/** Going backward, a clip starts just inside its end, which a loop would take for its start. */
const JUST_INSIDE = 1e-8;

export const getFlipbookStores = (world: World): FlipbookStores => getFlipbooks(world).stores;

/** Starts a clip, in place of any that the entity had, and shows its first frame at once. */
export function addFlipbook(world: World, entities: Entities, options: FlipbookOptions): void {
  const ids = checkAddCall('addFlipbook', world, entities, options, ['clip', 'playback', 'speed', 'offset']);
  const { playback = Playback.Loop, speed = 1, offset = 0 } = options ?? {};
  checkChoice('playback', playback, Object.values(Playback), 'a value of Playback');
  checkNumber('speed', speed);
  checkNumber('offset', offset);
  const given = options?.clip;
  const clip = typeof given === 'number' ? getClip(world, given) : takeClip(world, given, 'inline');

  const flipbooks = getFlipbooks(world);
  const { Flipbook, FlipbookFinished } = flipbooks.stores;
  const time = speed < 0 ? clip.forward.length - offset - JUST_INSIDE : offset;
  forEachSurvivor(world, ids, (eid) => {
    removeComponent(world, eid, FlipbookFinished);
    writeComponent(world, eid, Flipbook, { clip: clip.id, playback, speed, time });
    flipbooks.step(eid, 0);
  });
}
