import { checkNumber, show } from './checks.ts';

export interface Timing {
  /** Returns the seconds that this tick lasts. */
  delta: () => number;
}

/** The host's `delta`, checked now and on every tick: one NaN would spoil each timer for good. */
export function checkedDelta(timing: Timing): () => number {
  const delta = timing?.delta;
  if (typeof delta !== 'function') {
    throw new TypeError(`delta is ${show(delta)}. Give a function that returns this tick's seconds.`);
  }
  return () => {
    const seconds = delta();
    checkNumber('delta()', seconds ?? null, 0);
    return seconds;
  };
}
