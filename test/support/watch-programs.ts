import { vi } from 'vitest';
import { onThree, type Stage } from './stage.ts';

type Drawn = Pick<Stage, 'canvas' | 'regl'>;

/** The object whose methods the back end calls to draw. */
export const drawingContextOf = ({ canvas, regl }: Drawn) =>
  onThree ? canvas.getContext('webgl2')! : regl._gl;

/** Returns what gives the programs that the stage has switched to since the last call. */
export function watchPrograms(stage: Drawn) {
  const useProgram = vi.spyOn(drawingContextOf(stage), 'useProgram');
  return () => {
    const programs = new Set(useProgram.mock.calls.flat().filter(Boolean));
    useProgram.mockClear();
    return programs;
  };
}
