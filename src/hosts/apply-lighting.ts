import type { Texture2D } from 'regl';
import { checkInteger } from '../../components/ecs/checks.ts';
import type { Lighting } from '../../systems/render/lighting.ts';
import { handleOf } from '../../systems/render/raw-texture.ts';
import type { Context } from './context.ts';

const locations = /* @__PURE__ */ new WeakMap<WebGLProgram, Map<string, WebGLUniformLocation | null>>();

/** For a game without regl: sets the lighting's uniforms on `program`, which must be in use, and binds the shadow map. */
export function applyLighting(
  gl: Context,
  program: WebGLProgram,
  { uniforms }: Lighting,
  textureUnit = 0,
): void {
  checkInteger('textureUnit', textureUnit, 0, 255);
  const known = locations.get(program) ?? new Map();
  locations.set(program, known);
  for (const [name, read] of Object.entries(uniforms)) {
    if (!known.has(name)) known.set(name, gl.getUniformLocation(program, name));
    const location = known.get(name);
    if (!location) continue;
    const value = read() as number | number[] | Texture2D;
    if (typeof value === 'number') gl.uniform1f(location, value);
    else if (typeof value === 'function') {
      gl.activeTexture(gl.TEXTURE0 + textureUnit);
      gl.bindTexture(gl.TEXTURE_2D, handleOf(value));
      gl.uniform1i(location, textureUnit);
    } else if (value.length === 3) gl.uniform3fv(location, value);
    else if (value.length === 4) gl.uniform4fv(location, value);
    else gl.uniformMatrix4fv(location, false, value);
  }
}
