import type { Destroyable } from './gpu.ts';
import type { Source } from './surface-text.ts';

export interface Linking extends Destroyable {
  program: WebGLProgram;
  stages: { name: 'vertex' | 'fragment'; text: string; handle: WebGLShader }[];
}

/** Compiles and links a program outside regl, which would wait for the result and throw on an error. */
export function startLinking(gl: WebGLRenderingContext, { vert, frag }: Source): Linking {
  const program = gl.createProgram();
  const stages: Linking['stages'] = [
    { name: 'vertex', text: vert, handle: gl.createShader(gl.VERTEX_SHADER) as WebGLShader },
    { name: 'fragment', text: frag, handle: gl.createShader(gl.FRAGMENT_SHADER) as WebGLShader },
  ];
  for (const { text, handle } of stages) {
    gl.shaderSource(handle, text);
    gl.compileShader(handle);
    gl.attachShader(program, handle);
  }
  gl.linkProgram(program);
  function destroy(): void {
    for (const { handle } of stages) gl.deleteShader(handle);
    gl.deleteProgram(program);
  }
  return { program, stages, destroy };
}
