import type { World } from 'bitecs';
import type { Regl } from 'regl';
import { getDrawList } from '../queue/draw-list.ts';
import { getShadowViews } from '../view/shadow-views.ts';
import { getViews, type View } from '../view/view.ts';
import { createDraw } from './draw.ts';
import { type Gpu, releaseAll } from './gpu.ts';
import type { ShadowMap } from './light-uniforms.ts';
import type { Drawing } from './pipelines.ts';
import { createUploads } from './uploads.ts';

/** Everything that a world has on one GL context. It can all be rebuilt from the views and the resources. */
export interface Renderer {
  gpu: Gpu;
  /** By the shadow view that each was drawn from. */
  shadowMaps: Map<View, ShadowMap>;
  /** The camera's own, or else any. */
  shadowMapFor(view: View): ShadowMap | undefined;
  render(drawing: Drawing): void;
  destroy(): void;
}

export function createRenderer(world: World, regl: Regl): Renderer {
  const uploads = createUploads(
    world,
    regl,
    (view) => getViews(world).get(view.camera) === view || getShadowViews(world).has(view),
  );
  const { gpu } = uploads;
  const shadowMaps = new Map<View, ShadowMap>();
  const drawBatches = createDraw(gpu, uploads.pipelineOf, uploads.staticTable);

  function render(drawing: Drawing): void {
    const { pass } = drawing.options;
    const list = getDrawList(drawing.view);
    const tables = uploads.upload(drawing);
    if (pass !== 'blended') {
      for (const pipeline of uploads.addedPipelines) pipeline.drawSolid?.(drawing);
      drawBatches(list.solid, drawing, tables);
    }
    if (pass !== 'solid') drawBatches(list.blended, drawing, tables);
  }

  function shadowMapFor(view: View): ShadowMap | undefined {
    if (shadowMaps.size === 0) return undefined;
    for (const [{ shadowsFor }, map] of shadowMaps) if (shadowsFor === view) return map;
    return shadowMaps.values().next().value;
  }

  function destroy(): void {
    shadowMaps.clear();
    releaseAll(gpu);
  }

  return { gpu, shadowMaps, shadowMapFor, render, destroy };
}
