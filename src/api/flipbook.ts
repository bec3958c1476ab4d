import { type EntityId, removeComponent, type World } from 'bitecs';
import { checkChoice, checkNumber, checkOptionNames } from '../../components/ecs/checks.ts';
import { checkEntity } from '../../components/ecs/world-state.ts';
import { Playback } from '../../components/flipbook.ts';
import type { ClipId } from '../../components/resources/clips.ts';
import { lookUp } from '../../components/resources/id-lookup.ts';
import { type FlipbookStores, getFlipbooks } from '../../systems/flipbook/flipbooks.ts';
import { addClip, type Clip } from './clips.ts';
import { writeComponent } from './write-component.ts';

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
export function addFlipbook(world: World, eid: EntityId, options: FlipbookOptions): void {
  checkEntity(world, eid);
  checkOptionNames('addFlipbook', options, ['clip', 'playback', 'speed', 'offset']);
  const { playback = Playback.Loop, speed = 1, offset = 0 } = options ?? {};
  checkChoice('playback', playback, Object.values(Playback), 'a value of Playback');
  checkNumber('speed', speed);
  checkNumber('offset', offset);
  const clip = typeof options?.clip === 'number' ? options.clip : addClip(world, options?.clip);
  const flipbooks = getFlipbooks(world);
  const { places, timelines } = flipbooks.clips;
  const place = clip === clip >>> 0 ? lookUp(places.cells, clip) : -1;
  if (place < 0)
    throw new RangeError(`Clip ${clip} is not in this world. Give a clip, or an id from addClip.`);

  const { Flipbook, FlipbookFinished } = flipbooks.stores;
  const time = speed < 0 ? timelines[place].length - offset - JUST_INSIDE : offset;
  removeComponent(world, eid, FlipbookFinished);
  writeComponent(world, eid, Flipbook, { clip, playback, speed, time });
  flipbooks.step(eid, 0);
}
