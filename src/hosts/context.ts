import { checkEval } from '../../systems/render/check-eval.ts';

export type Context = WebGLRenderingContext | WebGL2RenderingContext;

/** Whether a regl can be made on it. */
export function checkContext(gl: Context): void {
  if (typeof gl?.drawElements !== 'function') {
    throw new TypeError("That is not a WebGL context. Give the result of canvas.getContext('webgl2').");
  }
  if (gl.isContextLost()) throw new Error('This WebGL context is lost. Wait for webglcontextrestored.');
  checkEval();
}
