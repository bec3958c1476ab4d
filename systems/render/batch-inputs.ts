import { BATCH, COUNT, FIRST, KEY, WHOLE } from '../queue/batches.ts';
import { BLEND_STATE, isDeep, SOLID, writesDepth } from '../view/batch-key.ts';
import { CLUSTER_SIZE as RUN } from '../view/static-records.ts';
import type { Drawing, Pipeline } from './pipelines.ts';
import { sceneSwitches } from './scene-uniforms.ts';
import type { Switches } from './surface-text.ts';

/** One instance of a draw, in either back end: quad.glsl's `corner` attribute, and its triangles. */
export function createRun(): { corners: Float32Array; indices: Uint16Array } {
  const corners: number[] = [];
  const indices: number[] = [];
  for (let nth = 0; nth < RUN; nth++) {
    corners.push(0, 0, nth, 1, 0, nth, 0, 1, nth, 1, 1, nth);
    indices.push(...[0, 1, 2, 2, 1, 3].map((corner) => nth * 4 + corner));
  }
  return { corners: Float32Array.from(corners), indices: Uint16Array.from(indices) };
}

/** An empty batch draws one quad that doesn't show, so that the driver compiles its shaders. */
export const countQuads = (fields: Int32Array, batch: number): number =>
  fields[batch * BATCH + COUNT] * (fields[batch * BATCH + WHOLE] ? RUN : 1) || 1;

/** quad.glsl's `batch` uniform. */
export function writeRange(range: number[], fields: Int32Array, batch: number): number[] {
  const at = batch * BATCH;
  // Solid quads go nearest first, so that the depth test spares the GPU the ones behind.
  const backward = writesDepth(fields[at + KEY]);
  range[0] = fields[at + FIRST] + (backward ? fields[at + COUNT] - 1 : 0);
  range[1] = backward ? -1 : 1;
  range[2] = fields[at + COUNT];
  range[3] = fields[at + WHOLE];
  return range;
}

export function batchSwitches(drawing: Drawing, pipeline: Pipeline, batchKey: number): Switches {
  const switches = sceneSwitches(drawing);
  switches.SOLID = +((batchKey & BLEND_STATE) === SOLID);
  switches.DEEP = +isDeep(batchKey);
  // By what the view has room for, not by what it sees: a turn of the camera must not need a new program.
  switches.STATIC = +(drawing.view.statics.ids.length > 0);
  switches.SOFT = +!!drawing.options.sceneDepth;
  return Object.assign(switches, pipeline.defines());
}
