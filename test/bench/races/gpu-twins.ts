import { withoutTarget } from '../judge.ts';
import type { Race } from '../race.ts';

/** A GPU can afford more frames than a software driver, and needs them to reach its clock speed. */
const LEAST_FRAMES = 100;

/** Each whole-frame race once more, on the GPU. The targets were set on software drivers, so these only report. */
export function gpuTwins(races: Race[]): Race[] {
  const twins = races
    .filter(({ wholeFrameOn }) => wholeFrameOn && wholeFrameOn !== 'gpu')
    .map(
      (race): Race => ({
        ...race,
        name: `${race.name.replace(`-${race.wholeFrameOn}`, '')}-gpu`,
        wholeFrameOn: 'gpu',
        frames: Math.max(race.frames, LEAST_FRAMES),
        figures: (results) => race.figures(results).map(withoutTarget),
      }),
    );
  return [...new Map(twins.map((twin) => [twin.name, twin])).values()];
}
