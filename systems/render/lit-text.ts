import type { Regl } from 'regl';
import type { Shader } from '../../components/resources/shaders.ts';
import atmosphere from '../../shaders/atmosphere.glsl?raw';
import light from '../../shaders/light.frag.glsl?raw';
import mainFrag from '../../shaders/main.frag.glsl?raw';
import mainVert from '../../shaders/main.vert.glsl?raw';
import soft from '../../shaders/soft.frag.glsl?raw';
import { shaderText } from './shader-text.ts';
import { type Source, SURFACE_SWITCHES, type Switches, surfaceText } from './surface-text.ts';

/** Every switch of a program: those given, those that follow from them, and the rest turned off. */
export function allSwitches(switches: Switches, shader?: Shader): Switches {
  const defines = { ...SURFACE_SWITCHES, ...switches };
  defines.POSITIONED ||= defines.FOG | defines.SOFT | +!!shader?.fragment;
  defines.LIT ||= defines.MATERIAL;
  return defines;
}

/** The regl back end's whole program for a source: its surface, lit, fogged and blended. */
export function litText(regl: Regl, source: Source, switches: Switches, shader?: Shader): Source {
  const { vert, frag } = surfaceText(source, shader);
  const defines = allSwitches(switches, shader);
  return shaderText(regl, defines, [vert, mainVert], [frag, light, atmosphere, soft, mainFrag]);
}
