import type { BlendingFunctionSeparate, DrawCommand, DrawConfig } from 'regl';
import { BATCH, type Batches, KEY } from '../queue/batches.ts';
import { firstStaticEntry } from '../queue/entries.ts';
import { BLEND_STATE, ON_TOP, SOLID, shaderOf, sourceOf } from '../view/batch-key.ts';
import { CLUSTER_SIZE as RUN } from '../view/static-records.ts';
import { batchSwitches, countQuads, createRun, writeRange } from './batch-inputs.ts';
import { createCommands, type Program } from './commands.ts';
import { type Gpu, own } from './gpu.ts';
import type { Drawing, Pipeline } from './pipelines.ts';
import { quadUniforms, type StaticTable, type ViewTables } from './quad-tables.ts';
import { isAntialiased, sceneUniforms } from './scene-uniforms.ts';
import { createWarmUp } from './warm-up.ts';

/** By blend state. An opaque target stays opaque in all of them, also under alpha to coverage. */
export const BLEND_FUNCTIONS: BlendingFunctionSeparate[] = [
  { srcRGB: 'one', dstRGB: 'zero', srcAlpha: 'one', dstAlpha: 'one minus src alpha' },
  { srcRGB: 'one', dstRGB: 'one minus src alpha', srcAlpha: 'one', dstAlpha: 'one minus src alpha' },
  { srcRGB: 'dst color', dstRGB: 'one minus src alpha', srcAlpha: 'zero', dstAlpha: 'one' },
  {
    srcRGB: 'one minus dst color',
    dstRGB: 'one minus src alpha',
    srcAlpha: 'one',
    dstAlpha: 'one minus src alpha',
  },
];

/** Asking in every pass would slow a small scene down. */
const WARM_UP_PASSES = 7;

type DrawBatches = (batches: Batches, drawing: Drawing, tables: ViewTables) => void;

/** Batches with the same value use the same shaders and depth state, and differ at most in their blend factors. */
const programOf = (batchKey: number): number =>
  (batchKey & ~BLEND_STATE) | +((batchKey & BLEND_STATE) !== SOLID);

export function createDraw(
  gpu: Gpu,
  pipelineOf: (source: number) => Pipeline,
  staticTable: StaticTable,
): DrawBatches {
  const { regl } = gpu;
  const run = createRun();
  const corners = own(gpu, regl.buffer(run.corners));
  const elements = own(gpu, regl.elements(run.indices));
  const runs = own(gpu, regl.buffer([0]));
  const commands = createCommands(gpu);
  const warmUp = createWarmUp(gpu);
  const range = [0, 0, 0, 0];
  let passes = 0;
  let runCount = 1;
  let divisor = 1;
  // What the commands read. regl evaluates only functions of a batch number for every draw.
  let drawing: Drawing;
  let tables: ViewTables;
  let fields: Int32Array;
  let first = 0;

  const field = (nth: number, name: number): number => fields[(first + nth) * BATCH + name];
  const quadsIn = (nth: number): number => countQuads(fields, first + nth) * divisor;

  function compile(pipeline: Pipeline, program: Program, solid: boolean): DrawCommand {
    const command = regl({
      vert: program.vert,
      frag: program.frag,
      attributes: { corner: corners, run: { buffer: runs, divisor: () => divisor } },
      elements,
      count: (_context: unknown, _props: unknown, nth: number) => Math.min(quadsIn(nth), RUN) * 6,
      instances: (_context: unknown, _props: unknown, nth: number) => Math.ceil(quadsIn(nth) / RUN),
      uniforms: {
        ...sceneUniforms(regl, () => drawing),
        ...quadUniforms(
          () => drawing.view,
          () => tables,
          staticTable,
        ),
        ...pipeline.uniforms,
        ...program.uniforms,
        batch: (_context: unknown, _props: unknown, nth: number) => writeRange(range, fields, first + nth),
      },
      viewport: () => drawing.view.viewport,
      cull: { enable: false },
      depth: {
        enable: () => !(field(0, KEY) & ON_TOP),
        mask: solid,
        func: solid ? 'less' : 'lequal',
      },
      sample: { alpha: () => solid && isAntialiased(regl, drawing) },
      blend: {
        enable: true,
        equation: 'add',
        func: (_context: unknown, _props: unknown, nth: number) =>
          BLEND_FUNCTIONS[field(nth, KEY) & BLEND_STATE],
      },
    } as unknown as DrawConfig);
    // After a context restore, regl believes that its divisors are still set. An empty draw makes it set them anew.
    divisor = 0;
    command(1);
    divisor = 1;
    return command;
  }

  function commandFor(batchKey: number): DrawCommand {
    const pipeline = pipelineOf(sourceOf(batchKey));
    const solid = (batchKey & BLEND_STATE) === SOLID;
    const switches = batchSwitches(drawing, pipeline, batchKey);
    if (passes % WARM_UP_PASSES === 0)
      for (const SOLID of [0, 1]) warmUp(drawing, pipeline, { ...switches, SOLID });
    return commands.get(drawing, pipeline, switches, shaderOf(batchKey), (program) =>
      compile(pipeline, program, solid),
    );
  }

  return (batches, givenDrawing, givenTables) => {
    commands.sweep(givenDrawing);
    if (batches.count === 0) return;
    passes++;
    drawing = givenDrawing;
    tables = givenTables;
    fields = batches.fields;
    const mostRuns = Math.ceil(firstStaticEntry(drawing.view) / RUN) + drawing.view.clusters.count;
    if (mostRuns > runCount) runs(Float32Array.from({ length: (runCount = mostRuns * 2) }, (_, nth) => nth));

    const chosen = new Map<number, DrawCommand>();
    for (first = 0; first < batches.count;) {
      const program = programOf(field(0, KEY));
      let count = 1;
      while (first + count < batches.count && programOf(field(count, KEY)) === program) count++;
      if (!chosen.has(program)) chosen.set(program, commandFor(field(0, KEY)));
      (chosen.get(program) as DrawCommand)(count);
      gpu.draws += count;
      first += count;
    }
  };
}
