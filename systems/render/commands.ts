import type { DrawCommand } from 'regl';
import { getShaderTable, type Shader } from '../../components/resources/shaders.ts';
import { type Destroyable, type Gpu, own, release } from './gpu.ts';
import { litText } from './lit-text.ts';
import type { Drawing } from './pipelines.ts';
import { findShaderError } from './shader-errors.ts';
import { createShaderUniforms, type ShaderUniforms } from './shader-uniforms.ts';
import { type Source, type Switches, variantKey } from './surface-text.ts';

/** One variant's GLSL, and the uniforms of the game's shader in it. */
export interface Program extends Source {
  shader?: Shader;
  uniforms: Record<string, () => unknown>;
}

/** Keeps one regl command, or whatever else a back end draws with, for each variant of a source's shaders. */
export interface Commands<Command> {
  /** `slot` is that of a game's shader, or 0. `make` runs only if the variant is new. */
  get(
    drawing: Drawing,
    source: Source,
    switches: Switches,
    slot: number,
    make: (program: Program) => Command,
  ): Command;
  /** Uploads what a game's shader reads, ahead of `get`, which would otherwise do so. */
  prepare(drawing: Drawing, slot: number): void;
  /** Frees what belongs to shaders that have been replaced or removed. */
  sweep(drawing: Pick<Drawing, 'world'>): void;
}

interface Variants<Command> {
  shader?: Shader;
  bySource: Map<Source, Map<string, Command & Destroyable>>;
  uniforms?: ShaderUniforms;
  updatedFor?: Drawing;
}

/** Shared by all contexts, so that each gives one error. */
const broken = /* @__PURE__ */ new WeakSet<Shader>();

export function createCommands<Command = DrawCommand>(gpu: Gpu): Commands<Command> {
  const byShader = new Map<Shader | undefined, Variants<Command>>();

  function variantsOf(drawing: Drawing, slot: number): Variants<Command> {
    const named = getShaderTable(drawing.world).bySlot[slot];
    const shader = named && !broken.has(named) ? named : undefined;
    const variants: Variants<Command> = byShader.get(shader) ?? {
      shader,
      bySource: new Map(),
      uniforms: shader && own(gpu, createShaderUniforms(gpu, shader)),
    };
    byShader.set(shader, variants);
    if (variants.updatedFor !== drawing) variants.uniforms?.update();
    variants.updatedFor = drawing;
    return variants;
  }

  const get: Commands<Command>['get'] = (drawing, source, switches, slot, make) => {
    const { shader, bySource, uniforms } = variantsOf(drawing, slot);
    const commands = bySource.get(source) ?? new Map<string, Command & Destroyable>();
    bySource.set(source, commands);
    const key = variantKey(switches);
    const known = commands.get(key);
    if (known) return known;

    const text = litText(gpu.regl, source, switches, shader);
    const error = shader && findShaderError(gpu.regl._gl, shader, text);
    if (error) {
      broken.add(shader);
      console.error(new Error(error));
      return get(drawing, source, switches, 0, make);
    }
    const command = make({ ...text, shader, uniforms: uniforms?.uniforms ?? {} }) as Command & Destroyable;
    commands.set(key, own(gpu, command));
    gpu.variants++;
    return command;
  };

  function sweep({ world }: Pick<Drawing, 'world'>): void {
    for (const shader of byShader.keys()) {
      if (!shader || getShaderTable(world).bySlot[shader.slot] === shader) continue;
      const { bySource, uniforms } = byShader.get(shader) as Variants<Command>;
      for (const commands of bySource.values())
        for (const command of commands.values()) release(gpu, command);
      release(gpu, uniforms);
      byShader.delete(shader);
    }
  }

  return { get, prepare: variantsOf, sweep };
}
