import type { World } from 'bitecs';
import { getResource } from '../../components/ecs/world-state.ts';
import { ATLAS_BANKS } from '../../components/resources/atlas-space.ts';
import type { View } from '../view/view.ts';
import type { Gpu } from './gpu.ts';
import type { ShadowMap } from './light-uniforms.ts';
import type { RenderOptions } from './render-options.ts';
import type { Source } from './surface-text.ts';

/** What one call to RenderSystem draws. */
export interface Drawing {
  world: World;
  view: View;
  options: RenderOptions;
  /** The one that its surfaces receive from. */
  shadowMap?: ShadowMap;
  /** For a shadow view: how many texels its map has moved. */
  ditherOffset?: number[];
}

/**
 * Shaders and textures for one source of quads. The core's pipelines draw atlas images; a feature can add its own,
 * whose quads take their places in the same order. GL objects go through `own`, which frees them in time.
 */
export interface Pipeline extends Source {
  uniforms: Record<string, () => unknown>;
  /** Always the same names. `POSED: 1` has `readQuad` read the quad's pose, and `LIT: 1` lights it. */
  defines(): Record<string, number>;
  /** Runs once per view and tick, before anything is drawn. */
  prepare?(drawing: Drawing): void;
  /** Draws more at the start of the solid pass. */
  drawSolid?(drawing: Drawing): void;
}

/** Called once per RenderSystem, and again after its context is restored. */
type CreatePipeline = (gpu: Gpu) => Pipeline;

const createPipelineList = (): CreatePipeline[] => [];

/** By source, from ATLAS_BANKS up. */
export const getAddedPipelines = (world: World): CreatePipeline[] => getResource(world, createPipelineList);

/** Has a pipeline draw the quads that `setQuadSource` has given this source. */
export function setPipeline(world: World, source: number, create: CreatePipeline): void {
  getAddedPipelines(world)[source - ATLAS_BANKS] = create;
}
