import type { World } from 'bitecs';
import type { Regl } from 'regl';
import type { BufferGeometry, WebGLRenderer } from 'three';
import type { MeshPipeline } from '../impostors/mesh/mesh-draws.ts';
import { getDrawList } from '../queue/draw-list.ts';
import { type Destroyable, type Gpu, own, release, releaseAll } from '../render/gpu.ts';
import { createTable, type Table } from '../render/table.ts';
import { createUploads } from '../render/uploads.ts';
import type { View } from '../view/view.ts';
import { createDepthCopy, type DepthCopy } from './copy-depth.ts';
import { createDraw, type Draw, type Prepared } from './draw.ts';
import { createGeometries } from './geometries.ts';
import { uploadNearMeshes } from './near-meshes.ts';

/** Everything that a world has on a three.js renderer's context. regl owns the tables and pages, and three.js draws. */
export interface BackEnd extends Destroyable {
  gpu: Gpu;
  draw: Draw;
  depthCopy: DepthCopy;
  /** Does all of regl's work for a view, so that none is left for the middle of three.js's pass. */
  prepare(view: View, pixelRatio: number): Prepared;
  /**
   * Frees what three.js holds for shaders and species that are gone, and returns the geometries that it must upload.
   * It deletes GL objects behind regl's back, so it can't run during regl's work.
   */
  settle(): BufferGeometry[];
}

export function createBackEnd(
  world: World,
  renderer: WebGLRenderer,
  regl: Regl,
  isInUse: (view: View) => boolean,
): BackEnd {
  const uploads = createUploads(world, regl, isInUse);
  const { gpu } = uploads;
  const geometries = own(gpu, createGeometries(world));
  const depthCopy = own(gpu, createDepthCopy(renderer.getContext() as WebGL2RenderingContext));
  const draw = createDraw(renderer, uploads, geometries);
  const meshTables = new Map<View, Table>();

  function meshTableOf(view: View): Table {
    if (!meshTables.has(view)) meshTables.set(view, createTable(gpu));
    return meshTables.get(view) as Table;
  }

  function prepare(view: View, pixelRatio: number): Prepared {
    const drawing = { world, view, options: {} };
    const tables = uploads.upload(drawing);
    const list = getDrawList(view);
    for (const batches of [list.solid, list.blended]) draw.prepare(drawing, batches);

    for (const [known, { texture }] of meshTables)
      if (!isInUse(known) && meshTables.delete(known)) release(gpu, texture);
    const draws = uploads.addedPipelines.flatMap(
      (pipeline: Partial<MeshPipeline>) => pipeline.listMeshDraws?.(drawing) ?? [],
    );
    for (const { model } of draws) for (const part of model.parts) geometries.ofPart(part);
    const meshes = draws.length > 0 ? uploadNearMeshes(gpu, meshTableOf(view), draws) : undefined;
    return { drawing, tables, meshes, pixelRatio };
  }

  return {
    gpu,
    draw,
    depthCopy,
    prepare,
    settle() {
      draw.sweep(world);
      return geometries.list();
    },
    destroy: () => releaseAll(gpu),
  };
}
