import type { World } from 'bitecs';
import type { Regl } from 'regl';
import { getDrawList } from '../queue/draw-list.ts';
import { getViews } from '../view/view.ts';
import { createDraw } from './draw.ts';
import { type Gpu, releaseAll } from './gpu.ts';
import type { Drawing } from './pipelines.ts';
import { createUploads } from './uploads.ts';

/** Everything that a world has on one GL context. It can all be rebuilt from the views and the resources. */
export interface Renderer {
  gpu: Gpu;
  render(drawing: Drawing): void;
  destroy(): void;
}

export function createRenderer(world: World, regl: Regl): Renderer {
  const uploads = createUploads(world, regl, (view) => getViews(world).get(view.camera) === view);
  const { gpu } = uploads;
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

  return { gpu, render, destroy: () => releaseAll(gpu) };
}
