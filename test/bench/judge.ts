import type { Figure, LaneResult, Race, Results } from './race.ts';

/** `passed` is there if the figure has a target. */
export type Verdict = Figure & { passed?: boolean };

export const IN_GPU_TIME = ', in GPU time';

function figuresOf(race: Race, lanes: LaneResult[]) {
  const absent = new Proxy({} as LaneResult, { get: () => NaN });
  const results: Results = (...wanted) =>
    lanes
      .filter((lane) => wanted.some(({ name }) => name === lane.name))
      .sort((a, b) => a.median - b.median)[0] ?? absent;
  return race.figures(results);
}

export const withoutTarget = (figure: Figure): Figure => ({
  ...figure,
  atLeast: undefined,
  atMost: undefined,
});

/** The race's figures again, by the GPU's own clock. If it missed a lane, a slower peer might pass for the fastest. */
function gpuFigures(race: Race, lanes: LaneResult[]) {
  if (lanes.some(({ gpuTime }) => Number.isNaN(gpuTime))) return [];
  const onGpu = lanes.map((lane) => ({ ...lane, median: lane.gpuTime, p99: NaN, longest: NaN }));
  return figuresOf(race, onGpu)
    .filter(({ value }) => !Number.isNaN(value))
    .map((figure) => ({ ...withoutTarget(figure), label: figure.label + IN_GPU_TIME }));
}

/** `alone` drops the figures that need a peer. Otherwise a figure that is NaN misses its target. */
export function judge(race: Race, lanes: LaneResult[], alone?: boolean): Verdict[] {
  return [...figuresOf(race, lanes), ...gpuFigures(race, lanes)]
    .filter(({ value }) => !(alone && Number.isNaN(value)))
    .map((figure) => {
      const { value, atLeast, atMost } = figure;
      if (atLeast === undefined && atMost === undefined) return figure;
      return { ...figure, passed: value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity) };
    });
}
