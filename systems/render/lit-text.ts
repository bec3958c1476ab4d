import type { Regl } from 'regl';
import type { Shader } from '../../components/resources/shaders.ts';
import atmosphere from '../../shaders/atmosphere.glsl?raw';
import castFrag from '../../shaders/cast.frag.glsl?raw';
import lights from '../../shaders/light/lights.frag.glsl?raw';
import shadowMap from '../../shaders/light/shadow-map.frag.glsl?raw';
import light from '../../shaders/light.frag.glsl?raw';
import mainFrag from '../../shaders/main.frag.glsl?raw';
import mainVert from '../../shaders/main.vert.glsl?raw';
import soft from '../../shaders/soft.frag.glsl?raw';
import { shaderText } from './shader-text.ts';
import { type Source, SURFACE_SWITCHES, type Switches, surfaceText } from './surface-text.ts';

/** Every switch of a program: those given, those that follow from them, and the rest turned off. */
export function allSwitches(switches: Switches, shader?: Shader): Switches {
  const defines = { ...SURFACE_SWITCHES, ...switches };
  defines.LIT ||= defines.MATERIAL;
  const needsSurface = defines.SHADOWS || (defines.LIT && switches.POINT_LIGHTS) || shader?.fragment;
  defines.RELIEF ||= defines.DEEP | +!!needsSurface;
  defines.POSITIONED ||= defines.FOG | defines.SOFT | defines.RELIEF;
  return defines;
}

/** The regl back end's whole program for a source: its surface, lit, fogged and blended, or cast. */
export function litText(regl: Regl, source: Source, switches: Switches, shader?: Shader): Source {
  const { vert, frag } = surfaceText(source, shader);
  const defines = allSwitches(switches, shader);
  const lighting = defines.LIT ? [lights, shadowMap, light] : [];
  const parts = defines.CASTING
    ? ['#define DITHER_MOVES', frag, castFrag]
    : [frag, ...lighting, atmosphere, soft, mainFrag];
  return shaderText(regl, defines, [vert, mainVert], parts);
}
