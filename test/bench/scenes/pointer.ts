import { createRandom, HEIGHT, WIDTH } from './scene.ts';

const TRIAL_PICKS = 30;

/** Returns a step that picks at the next random pixel near the middle, and refuses a picker that never hits. */
export function createPointer(hits: (x: number, y: number) => boolean) {
  const random = createRandom(1);
  const step = () => hits(WIDTH * (0.35 + 0.3 * random()), HEIGHT * (0.45 + 0.1 * random()));
  if (Array.from({ length: TRIAL_PICKS }, step).filter(Boolean).length < TRIAL_PICKS / 4)
    throw new Error('Hardly any pick hit a billboard.');
  return () => void step();
}
