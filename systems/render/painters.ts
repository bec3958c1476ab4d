import type { World } from 'bitecs';
import { ATLAS_BANKS } from '../../components/atlas-space.ts';
import { getResource } from '../../components/world-state.ts';
import type { View } from '../billboard/view.ts';
import type { Gpu } from './gpu.ts';
import type { RenderOptions } from './render-options.ts';

/** What one call to RenderSystem draws. */
export interface Drawing {
  view: View;
  options: RenderOptions;
}

/**
 * Shaders and textures for one bank of quads. The core's painters draw atlas images; a feature can add its own,
 * whose quads take their places in the same order. GL objects go through `own`, which frees them in time.
 */
export interface Painter {
  /** Follows quad.glsl and blend.vert.glsl. It calls `readQuad` and ends with `emitCorner`. */
  vert: string;
  /** Follows atmosphere.glsl, dither.glsl and blend.frag.glsl. It ends with `emitTexel`. */
  frag: string;
  uniforms: Record<string, () => unknown>;
  /** Always the same names, with whole numbers below 16. `EXTRAS: 1` has `readQuad` read the quad's extras. */
  defines(): Record<string, number>;
  /** Runs once per view and tick, before anything is drawn. */
  prepare?(drawing: Drawing): void;
  /** Draws more at the start of the solid pass. */
  drawSolid?(drawing: Drawing): void;
}

/** Called once per RenderSystem, and again after its context is restored. */
type CreatePainter = (gpu: Gpu) => Painter;

/** The highest bank is kept free, since its groups would include HIDDEN. */
const MAX_PAINTERS = 31 - ATLAS_BANKS;

const createPainterList = (): CreatePainter[] => [];

/** By bank, from ATLAS_BANKS up. */
export const getAddedPainters = (world: World): CreatePainter[] => getResource(world, createPainterList);

/** Returns the bank that hands a quad to this painter, through `setQuadSource`. */
export function addPainter(world: World, create: CreatePainter): number {
  const painters = getAddedPainters(world);
  if (painters.length === MAX_PAINTERS) throw new RangeError('Too many painters.');
  return ATLAS_BANKS + painters.push(create) - 1;
}
