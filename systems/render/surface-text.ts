import { Blend, CUTOFF_SLACK } from '../../components/blend-mode.ts';
import type { Shader } from '../../components/resources/shaders.ts';
import blend from '../../shaders/blend.frag.glsl?raw';
import corner from '../../shaders/corner.vert.glsl?raw';
import dither from '../../shaders/dither.glsl?raw';
import flags from '../../shaders/material/flags.glsl?raw';
import material from '../../shaders/material/material.vert.glsl?raw';
import outline from '../../shaders/material/outline.frag.glsl?raw';
import quad from '../../shaders/quad.glsl?raw';
import sampleLevel from '../../shaders/sample-level.frag.glsl?raw';
import surface from '../../shaders/surface.frag.glsl?raw';
import varyings from '../../shaders/varyings.glsl?raw';
import { MATERIAL_FLAGS, OUTLINE_STEPS } from '../view/material-parts.ts';
import { HAS_MATERIAL, SEED_STEP } from '../view/record.ts';
import { ANIMATED, CLUSTER_SIZE } from '../view/static-records.ts';
import { constantsText } from './shader-text.ts';
import { TABLE_WIDTH } from './table.ts';

/** The GLSL of one kind of quad: an image, a baked or dynamic impostor, or a mesh. */
export interface Source {
  /** Defines `placeCorner`, which corner.vert.glsl declares. */
  vert: string;
  /** Defines `readSurface`, which surface.frag.glsl declares. */
  frag: string;
}

/** Every switch that the surface's GLSL reads, turned off. GLSL refuses to test one that isn't defined. */
export const SURFACE_SWITCHES = {
  /** The batch is `Opaque` or `Cutout`. */
  SOLID: 0,
  /** The view may have Static clusters. */
  STATIC: 0,
  /** The quads are impostors, with a pose. */
  POSED: 0,
  /** Some surface takes the lights, and needs its normal. */
  LIT: 0,
  /** Something reads `Surface.eyeRelative`. */
  POSITIONED: 0,
  /** Some quad has a material; one with `emissive`, `outline` or a shader; one with `outline`. */
  MATERIAL: 0,
  DETAIL: 0,
  OUTLINE: 0,
  /** It is drawn into a shadow map. */
  CASTING: 0,
  /** Some surface reads a shadow map, and needs `clearOfOwnShadow`. */
  SHADOWS: 0,
  /** An impostor's `Surface.eyeRelative` lies on its model's surface instead of its quad. It needs POSITIONED. */
  RELIEF: 0,
  /** It writes that depth too, with `writeDepth` or `depthPointOf`. It needs RELIEF. */
  DEEP: 0,
  FOG: 0,
  SOFT: 0,
};

export type Switches = Record<string, number>;

/** Tells apart the variants of one source, which always has the same switches. */
export const variantKey = (switches: Switches): string => String.fromCharCode(...Object.values(switches));

/** How far from a point a shadow map's filter reads. */
const FILTER_TEXELS = 2.2;

/** Stands right above a game's code in a program, so that its lines can be counted. */
export const USER_CODE_MARK = "// The game's code";

function userText({ uniforms }: Shader, code: string): string {
  const lines = Object.entries(uniforms).map(([name, { type }]) => `uniform highp ${type} ${name};`);
  return [...lines, USER_CODE_MARK, code].join('\n');
}

const BLEND_MODES = Object.entries(Blend).map(([name, mode]) => [`BLEND_${name.toUpperCase()}`, mode]);

/**
 * All the GLSL that makes a source's surface, and none that lights it. It has no `main`: a back end adds one that
 * calls `makeCorner`, and one that calls `makeSurface` and then `blendOutput` or `coverageOf`.
 * A `shader` needs the switches DETAIL and POSITIONED.
 */
export function surfaceText(source: Source, shader?: Shader): Source {
  const constants = constantsText({
    ...Object.fromEntries(BLEND_MODES),
    ...MATERIAL_FLAGS,
    OUTLINE_STEPS,
    HAS_MATERIAL,
    SEED_STEP,
    CUTOFF_SLACK,
    FILTER_TEXELS,
    SHADER_REACH: shader?.reach ?? 0,
    CLUSTER_SIZE,
    ANIMATED,
    TABLE_WIDTH,
  });
  const hooks = `#define DISPLACE ${+!!shader?.vertex}\n#define SHADE ${+!!shader?.fragment}`;
  const displace = shader?.vertex ? userText(shader, shader.vertex) : '';
  const shade = shader?.fragment ? userText(shader, shader.fragment) : '';
  return {
    vert: [constants, hooks, varyings, flags, quad, material, corner, source.vert, displace].join('\n'),
    frag: [
      constants,
      hooks,
      varyings,
      flags,
      dither,
      sampleLevel,
      surface,
      outline,
      blend,
      source.frag,
      shade,
    ].join('\n'),
  };
}
