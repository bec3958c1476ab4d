import type { World } from 'bitecs';
import type { Regl } from 'regl';
import { ATLAS_BANKS } from '../../components/resources/atlas-space.ts';
import { getPopulation } from '../billboard/billboard-sets.ts';
import { getTickContext } from '../billboard/place.ts';
import { createQueue, fillQueue } from '../queue/draw-list.ts';
import { getViews, type View } from '../view/view.ts';
import { createAtlasTextures, createImagePipeline, uploadFrames } from './atlas-textures.ts';
import { createDraw } from './draw.ts';
import { createGpu, type Gpu, releaseAll } from './gpu.ts';
import { type Drawing, getAddedPipelines, type Pipeline } from './pipelines.ts';
import { createRestTable, uploadRestRecords } from './rest-table.ts';
import { createViewTables, releaseViewTables, uploadView, type ViewTables } from './view-tables.ts';

/** Everything that a world has on one GL context. It can all be rebuilt from the world. */
export interface Renderer {
  gpu: Gpu;
  render(drawing: Drawing): void;
  destroy(): void;
}

export function createRenderer(world: World, regl: Regl): Renderer {
  const gpu = createGpu(regl);
  const context = getTickContext(world);
  const atlas = createAtlasTextures(gpu, context.frames);
  const rest = createRestTable(gpu);
  const queue = createQueue();
  const tablesByView = new Map<View, ViewTables>();
  const imagePipelines: Pipeline[] = [];
  const addedPipelines: Pipeline[] = [];
  const pipelineOf = (bank: number): Pipeline =>
    bank < ATLAS_BANKS
      ? (imagePipelines[bank] ??= createImagePipeline(atlas, bank))
      : addedPipelines[bank - ATLAS_BANKS];
  const drawBatches = createDraw(gpu, pipelineOf, rest);

  function tablesOf(view: View): ViewTables {
    for (const [known, tables] of tablesByView) {
      if (getViews(world).get(known.camera) === known) continue;
      releaseViewTables(gpu, tables);
      tablesByView.delete(known);
    }
    if (!tablesByView.has(view)) tablesByView.set(view, createViewTables(gpu));
    return tablesByView.get(view) as ViewTables;
  }

  function render(drawing: Drawing): void {
    const { view } = drawing;
    const { pass } = drawing.options;
    const { statics } = getPopulation(world);
    const tables = tablesOf(view);
    for (const create of getAddedPipelines(world).slice(addedPipelines.length))
      addedPipelines.push(create(gpu));

    uploadFrames(gpu, atlas);
    if (tables.tick !== view.tick) {
      fillQueue(queue, tables.passes, view, context.stores, statics);
      uploadView(gpu, tables, view, queue);
      if (statics) uploadRestRecords(gpu, rest, statics, context);
      for (const pipeline of addedPipelines) pipeline.prepare?.(drawing);
      tables.tick = view.tick;
    }
    if (pass !== 'blended') {
      for (const pipeline of addedPipelines) pipeline.drawSolid?.(drawing);
      drawBatches(tables.passes.solid, drawing, tables);
    }
    if (pass !== 'solid') drawBatches(tables.passes.blended, drawing, tables);
  }

  function destroy(): void {
    releaseAll(gpu);
  }

  return { gpu, render, destroy };
}
