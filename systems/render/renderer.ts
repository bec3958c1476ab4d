import type { World } from 'bitecs';
import type { Regl } from 'regl';
import { ATLAS_BANKS } from '../../components/resources/atlas-space.ts';
import { getFrameTable } from '../../components/resources/frames.ts';
import { getDrawList } from '../queue/draw-list.ts';
import { getViews, type View } from '../view/view.ts';
import { createAtlasTextures, createImagePipeline, uploadFrames } from './atlas-textures.ts';
import { createDraw } from './draw.ts';
import { createGpu, type Gpu, releaseAll } from './gpu.ts';
import { type Drawing, getAddedPipelines, type Pipeline } from './pipelines.ts';
import {
  createStaticTable,
  createViewTables,
  releaseViewTables,
  uploadStatics,
  uploadView,
  type ViewTables,
} from './quad-tables.ts';

/** Everything that a world has on one GL context. It can all be rebuilt from the views and the resources. */
export interface Renderer {
  gpu: Gpu;
  render(drawing: Drawing): void;
  destroy(): void;
}

export function createRenderer(world: World, regl: Regl): Renderer {
  const gpu = createGpu(regl);
  const atlas = createAtlasTextures(gpu, getFrameTable(world));
  const staticTable = createStaticTable(gpu);
  const tablesByView = new Map<View, ViewTables>();
  const imagePipelines: Pipeline[] = [];
  const addedPipelines: Pipeline[] = [];
  const pipelineOf = (source: number): Pipeline =>
    source < ATLAS_BANKS
      ? (imagePipelines[source] ??= createImagePipeline(atlas, source))
      : addedPipelines[source - ATLAS_BANKS];
  const drawBatches = createDraw(gpu, pipelineOf, staticTable);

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
    const list = getDrawList(view);
    const tables = tablesOf(view);
    for (const create of getAddedPipelines(world).slice(addedPipelines.length))
      addedPipelines.push(create(gpu));

    uploadFrames(gpu, atlas);
    if (tables.tick !== view.tick) {
      uploadStatics(gpu, staticTable, view.statics);
      for (const pipeline of addedPipelines) pipeline.prepare?.(drawing);
      uploadView(gpu, tables, view, list);
    }
    if (pass !== 'blended') {
      for (const pipeline of addedPipelines) pipeline.drawSolid?.(drawing);
      drawBatches(list.solid, drawing, tables);
    }
    if (pass !== 'solid') drawBatches(list.blended, drawing, tables);
  }

  return { gpu, render, destroy: () => releaseAll(gpu) };
}
