import type { EntityId } from 'bitecs';
import { addFade, type FadeOptions } from 'bitecs-billboards';
import type { Stage } from '../stage/stage.ts';

export const FADES = {
  'Fade in': { to: 1 },
  'Fade out': { to: 0 },
  'Fade to half': { to: 0.5 },
  'Back and forth': { from: 1, to: 0, pingPong: 1 },
} satisfies Record<string, FadeOptions>;

/** Sends fades through the whole forest, as waves. */
interface Fader {
  /** What the last wave leaves behind, for trees that are planted later. */
  opacity: number;
  /** A wave that goes back and forth is sent again and again, until another takes its place. */
  send: (fade: FadeOptions, from: { x: number; z: number }) => void;
  update: (seconds: number) => void;
}

/** Metres. The trees of a ring start together. */
const RING = 5;
const RINGS_PER_SECOND = 80;
/** A fading tree costs as much as a moving one, so the wave slows down where its rings are long. */
const TREES_PER_SECOND = 50_000;
/** Seconds: out and back, after the last ring has started. */
const LAST_RING = 2;

export function createFader({ world, stores }: Stage, trees: EntityId[]): Fader {
  const { x, z } = stores.Transform;
  let fade: FadeOptions = FADES['Fade in'];
  /** Places in `trees`, which stay right when trees are felled and their ids are used again. */
  let rings: (number[] | undefined)[] = [];
  let [next, wait] = [0, 0];
  let centre = { x: 0, z: 0 };

  const fader: Fader = {
    opacity: 1,
    send(given, from) {
      [fade, rings, next, wait] = [given, [], 0, 0];
      centre = { x: from.x, z: from.z };
      fader.opacity = fade.pingPong ? 1 : fade.to;
      trees.forEach((tree, place) => {
        (rings[Math.floor(Math.hypot(x[tree] - from.x, z[tree] - from.z) / RING)] ??= []).push(place);
      });
    },
    update(seconds) {
      for (wait -= seconds; wait < 0 && next < rings.length; next++) {
        const ring = rings[next] ?? [];
        for (const place of ring) if (place < trees.length) addFade(world, trees[place], fade);
        wait += Math.max(1 / RINGS_PER_SECOND, ring.length / TREES_PER_SECOND);
      }
      if (fade.pingPong && wait < -LAST_RING) fader.send(fade, centre);
    },
  };
  return fader;
}
