import { vi } from 'vitest';
import { onThree, type Stage } from './stage.ts';

/** Returns what gives the programs that the stage has switched to since the last call. */
export function watchPrograms({ canvas, regl }: Pick<Stage, 'canvas' | 'regl'>) {
  const gl = onThree ? canvas.getContext('webgl2')! : regl._gl;
  const useProgram = vi.spyOn(gl, 'useProgram');
  return () => {
    const programs = new Set(useProgram.mock.calls.flat().filter(Boolean));
    useProgram.mockClear();
    return programs;
  };
}
