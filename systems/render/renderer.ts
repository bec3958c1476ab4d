import type { World } from 'bitecs';
import type { Regl } from 'regl';
import { ATLAS_BANKS } from '../../components/atlas-space.ts';
import { getScene } from '../billboard/place.ts';
import { getPopulation } from '../billboard/population.ts';
import { getViews, type View } from '../billboard/view.ts';
import { createAtlasTextures, createImagePainter, uploadFrames } from './atlas-textures.ts';
import { createDraw } from './draw.ts';
import { type Gpu, createGpu, releaseAll } from './gpu.ts';
import { type Drawing, getAddedPainters, type Painter } from './painters.ts';
import { createQueue, fillQueue } from './queue.ts';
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
  const scene = getScene(world);
  const atlas = createAtlasTextures(gpu, scene.frames);
  const rest = createRestTable(gpu);
  const queue = createQueue();
  const tablesByView = new Map<View, ViewTables>();
  const imagePainters: Painter[] = [];
  const addedPainters: Painter[] = [];
  const painterOf = (bank: number): Painter =>
    bank < ATLAS_BANKS
      ? (imagePainters[bank] ??= createImagePainter(atlas, bank))
      : addedPainters[bank - ATLAS_BANKS];
  const drawBatches = createDraw(gpu, painterOf, rest);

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
    for (const create of getAddedPainters(world).slice(addedPainters.length)) addedPainters.push(create(gpu));

    uploadFrames(gpu, atlas);
    if (tables.tick !== view.tick) {
      fillQueue(queue, tables.passes, view, scene.stores, statics);
      uploadView(gpu, tables, view, queue);
      if (statics) uploadRestRecords(gpu, rest, statics, scene);
      for (const painter of addedPainters) painter.prepare?.(drawing);
      tables.tick = view.tick;
    }
    if (pass !== 'blended') {
      for (const painter of addedPainters) painter.drawSolid?.(drawing);
      drawBatches(tables.passes.solid, drawing, tables);
    }
    if (pass !== 'solid') drawBatches(tables.passes.blended, drawing, tables);
  }

  function destroy(): void {
    releaseAll(gpu);
  }

  return { gpu, render, destroy };
}
