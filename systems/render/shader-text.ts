import type { Regl } from 'regl';
import webgl1Frag from '../../shaders/webgl1.frag.glsl?raw';
import webgl1Vert from '../../shaders/webgl1.vert.glsl?raw';
import webgl2Frag from '../../shaders/webgl2.frag.glsl?raw';
import webgl2Vert from '../../shaders/webgl2.vert.glsl?raw';

export const isWebGL2 = (gl: object): gl is WebGL2RenderingContext => 'texStorage2D' in gl;

/** Hands numbers that TypeScript also uses to GLSL, as floats. */
export const constantsText = (constants: Record<string, number>): string =>
  Object.entries(constants)
    .map(([name, value]) => `#define ${name} (${Number.isInteger(value) ? value.toFixed(1) : value})`)
    .join('\n');

/** Joins GLSL 100 parts into a program for either version of WebGL. Fragment shaders write `fragColor`. */
export function shaderText(
  regl: Regl,
  defines: Record<string, number>,
  vert: string[],
  frag: string[],
): { vert: string; frag: string } {
  // Shaders see an optional extension only after it has been asked for. WebGL2 has it built in, and answers null.
  regl._gl.getExtension('EXT_shader_texture_lod');
  regl._gl.getExtension('EXT_frag_depth');
  const lines = Object.entries(defines).map(([name, value]) => `#define ${name} ${value}`);
  const join = (webgl1: string, webgl2: string, parts: string[]): string =>
    [isWebGL2(regl._gl) ? webgl2 : webgl1, ...lines, ...parts].join('\n');
  return { vert: join(webgl1Vert, webgl2Vert, vert), frag: join(webgl1Frag, webgl2Frag, frag) };
}
