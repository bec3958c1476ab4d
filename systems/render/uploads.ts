import type { World } from 'bitecs';
import type { Regl } from 'regl';
import { ATLAS_BANKS } from '../../components/resources/atlas-space.ts';
import { getFrameTable } from '../../components/resources/frames.ts';
import { getDrawList } from '../queue/draw-list.ts';
import type { View } from '../view/view.ts';
import { createAtlasTextures, createImagePipeline, uploadFrames } from './atlas-textures.ts';
import { createGpu, type Gpu } from './gpu.ts';
import { type Drawing, getAddedPipelines, type Pipeline } from './pipelines.ts';
import {
  createStaticTable,
  createViewTables,
  releaseViewTables,
  type StaticTable,
  uploadStatics,
  uploadView,
  type ViewTables,
} from './quad-tables.ts';

/** A world's tables and pages on one GL context, for either back end to draw with. */
export interface Uploads {
  gpu: Gpu;
  staticTable: StaticTable;
  addedPipelines: Pipeline[];
  pipelineOf: (source: number) => Pipeline;
  /** Brings all that the view's draws will read up to date. */
  upload(drawing: Drawing): ViewTables;
}

/** A view's tables are freed once it is no longer `isInUse`. */
export function createUploads(world: World, regl: Regl, isInUse: (view: View) => boolean): Uploads {
  const gpu = createGpu(regl);
  const atlas = createAtlasTextures(gpu, getFrameTable(world));
  const staticTable = createStaticTable(gpu);
  const tablesByView = new Map<View, ViewTables>();
  const imagePipelines: Pipeline[] = [];
  const creators = getAddedPipelines(world);
  const addedPipelines: Pipeline[] = [];
  const pipelineOf = (source: number): Pipeline =>
    source < ATLAS_BANKS
      ? (imagePipelines[source] ??= createImagePipeline(atlas, source))
      : addedPipelines[source - ATLAS_BANKS];

  function tablesOf(view: View): ViewTables {
    for (const known of tablesByView.keys()) {
      if (known === view || isInUse(known)) continue;
      releaseViewTables(gpu, tablesByView.get(known) as ViewTables);
      tablesByView.delete(known);
    }
    if (!tablesByView.has(view)) tablesByView.set(view, createViewTables(gpu));
    return tablesByView.get(view) as ViewTables;
  }

  function upload(drawing: Drawing): ViewTables {
    const { view } = drawing;
    const tables = tablesOf(view);
    while (addedPipelines.length < creators.length) addedPipelines.push(creators[addedPipelines.length](gpu));

    uploadFrames(gpu, atlas);
    if (tables.tick !== view.tick) {
      uploadStatics(gpu, staticTable, view.statics);
      for (const pipeline of addedPipelines) pipeline.prepare?.(drawing);
      uploadView(gpu, tables, view, getDrawList(view));
    }
    return tables;
  }

  return { gpu, staticTable, addedPipelines, pipelineOf, upload };
}
