import type { Regl } from 'regl';
import webgl1Frag from '../../shaders/webgl1.frag.glsl?raw';
import webgl1Vert from '../../shaders/webgl1.vert.glsl?raw';
import webgl2Frag from '../../shaders/webgl2.frag.glsl?raw';
import webgl2Vert from '../../shaders/webgl2.vert.glsl?raw';

/** Joins GLSL 100 parts into a program for either version of WebGL. Fragment shaders write `fragColor`. */
export function shaderText(
  regl: Regl,
  defines: Record<string, number>,
  vert: string[],
  frag: string[],
): { vert: string; frag: string } {
  const isWebGL2 = 'texStorage2D' in regl._gl;
  // Shaders see an optional extension only after it has been asked for.
  if (!isWebGL2) regl._gl.getExtension('EXT_shader_texture_lod');
  const lines = Object.entries(defines).map(([name, value]) => `#define ${name} ${value}`);
  return {
    vert: [isWebGL2 ? webgl2Vert : webgl1Vert, ...lines, ...vert].join('\n'),
    frag: [isWebGL2 ? webgl2Frag : webgl1Frag, ...lines, ...frag].join('\n'),
  };
}
