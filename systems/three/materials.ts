import {
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  type IUniform,
  LessDepth,
  LessEqualDepth,
  type Material,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshLambertMaterial,
  OneFactor,
  OneMinusDstColorFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  ZeroFactor,
} from 'three';
import type { Program } from '../render/commands.ts';
import { BLEND_FUNCTIONS } from '../render/draw.ts';
import type { Destroyable } from '../render/gpu.ts';
import { allSwitches } from '../render/lit-text.ts';
import { type Source, type Switches, surfaceText } from '../render/surface-text.ts';
import { BLEND_STATE, ON_TOP, SOLID } from '../view/batch-key.ts';
import { extendForColor, extendForShape, withoutLogDepth } from './extend-shader.ts';
import { type Readers, toThreeUniforms } from './uniforms.ts';

/** What a pass draws: our colours, depth for a shadow map, or our shapes in a material of the game's. */
export type Look = 'color' | 'shadow' | 'point shadow' | Material;

/** three.js's materials for one variant of a source's shaders. */
export interface Materials extends Destroyable {
  /** Never `last`: three.js uploads a material's uniforms only if the draw before had another. */
  get(look: Look, batchKey: number, last: Material | undefined): Material;
}

const FACTORS = {
  zero: ZeroFactor,
  one: OneFactor,
  'dst color': DstColorFactor,
  'one minus dst color': OneMinusDstColorFactor,
  'one minus src alpha': OneMinusSrcAlphaFactor,
};

// biome-ignore format: a list of words
const FROM_STAND_IN = [
  'clippingPlanes', 'clipIntersection', 'clipShadows',
  'stencilWrite', 'stencilWriteMask', 'stencilFunc', 'stencilRef', 'stencilFuncMask',
  'stencilFail', 'stencilZFail', 'stencilZPass',
] as const;

/** What a game can set on a stand-in's material, and have the billboards follow. */
export function followStandIn(material: Material, standIn: Material): void {
  for (const name of FROM_STAND_IN) (material[name] as unknown) = standIn[name];
}

function createColorMaterial({ SCENE_LIGHTS, ANTIALIASED }: Switches, batchKey: number): Material {
  const state = batchKey & BLEND_STATE;
  const { srcRGB, dstRGB, srcAlpha, dstAlpha } = BLEND_FUNCTIONS[state] as unknown as Record<string, 'one'>;
  return new (SCENE_LIGHTS ? MeshLambertMaterial : MeshBasicMaterial)({
    toneMapped: !!SCENE_LIGHTS,
    alphaToCoverage: state === SOLID && !!ANTIALIASED,
    depthTest: !(batchKey & ON_TOP),
    depthWrite: state === SOLID,
    depthFunc: state === SOLID ? LessDepth : LessEqualDepth,
    blending: CustomBlending,
    blendSrc: FACTORS[srcRGB],
    blendDst: FACTORS[dstRGB],
    blendSrcAlpha: FACTORS[srcAlpha],
    blendDstAlpha: FACTORS[dstAlpha],
  });
}

/** Brings our copy of a game's material up to date. */
function followOverride(copy: Material, original: Material): void {
  if (original instanceof ShaderMaterial) (copy as ShaderMaterial).uniforms = original.uniforms;
  else copy.copy(original);
  copy.side = DoubleSide;
  // Its version only rises, so the copy's does too.
  while (copy.version < original.version) copy.needsUpdate = true;
}

export function createMaterials(
  source: Source,
  switches: Switches,
  program: Program,
  readers: Readers,
): Materials {
  const byLook = new Map<number | Look, Material[]>();
  const uniforms = toThreeUniforms({ ...readers, ...program.uniforms });
  const defines = Object.entries(allSwitches(switches, program.shader))
    .map(([name, value]) => `#define ${name} ${value}\n`)
    .join('');
  const { vert, frag } = surfaceText(source, program.shader);
  const ours = { vert: defines + vert, frag: defines + frag };

  function extend(look: Look, theirs: Source): Source {
    if (look === 'color') return extendForColor(theirs, ours, !!switches.SCENE_LIGHTS);
    return extendForShape(
      look === 'point shadow' ? { ...theirs, frag: withoutLogDepth(theirs.frag) } : theirs,
      ours,
    );
  }

  function create(look: Look, batchKey: number): Material {
    const original = typeof look === 'object' ? look : undefined;
    const material =
      original?.clone() ??
      (look === 'color' ? createColorMaterial(switches, batchKey) : new MeshDepthMaterial());
    original?.addEventListener('dispose', forgetDisposed);
    material.side = DoubleSide;
    material.customProgramCacheKey = () =>
      (original?.customProgramCacheKey() ?? (look as string)) + ours.vert + ours.frag;
    material.onBeforeCompile = (parameters, renderer) => {
      original?.onBeforeCompile(parameters, renderer);
      const extended = extend(look, { vert: parameters.vertexShader, frag: parameters.fragmentShader });
      parameters.vertexShader = extended.vert;
      parameters.fragmentShader = extended.frag;
      parameters.uniforms = { ...uniforms, ...(parameters.uniforms as Record<string, IUniform>) };
    };
    return material;
  }

  function forget(key: number | Look): void {
    if (typeof key === 'object') key.removeEventListener('dispose', forgetDisposed);
    for (const material of byLook.get(key) ?? []) material.dispose();
    byLook.delete(key);
  }

  function forgetDisposed({ target }: { target: Material }): void {
    forget(target);
  }

  return {
    get(look, batchKey, last) {
      const key = look === 'color' ? batchKey & (BLEND_STATE | ON_TOP) : look;
      const twins = byLook.get(key) ?? [];
      byLook.set(key, twins);
      const material = (twins[+(!!last && twins[0] === last)] ??= create(look, batchKey));
      if (typeof look === 'object') followOverride(material, look);
      return material;
    },
    destroy: () => [...byLook.keys()].forEach(forget),
  };
}
