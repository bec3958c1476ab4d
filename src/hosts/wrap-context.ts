import createREGL, { type Regl } from 'regl';
import { EXTENSIONS } from '../../systems/render/gpu.ts';
import { isWebGL2 } from '../../systems/render/shader-text.ts';
import { asWebGL1 } from './as-webgl1.ts';
import { type Context, checkContext } from './context.ts';

/** A regl on a WebGL2 or WebGL1 context that nothing else draws with. `extensions` go by their WebGL1 names. */
export function wrapContext(gl: Context, extensions: string[] = []): Regl {
  checkContext(gl);
  return createREGL({ gl: isWebGL2(gl) ? asWebGL1(gl) : gl, extensions: [...EXTENSIONS, ...extensions] });
}
