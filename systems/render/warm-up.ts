import { getShaderTable, type Shader } from '../../components/resources/shaders.ts';
import { type Gpu, own, release } from './gpu.ts';
import { litText } from './lit-text.ts';
import type { Drawing } from './pipelines.ts';
import { type Linking, startLinking } from './start-linking.ts';
import { type Source, type Switches, variantKey } from './surface-text.ts';

/** Call it every few frames with the switches that a source has, or would have if it were drawn. */
export type WarmUp = (drawing: Drawing, source: Source, switches: Switches) => void;

/** A variant must last this many calls first, since a game that is still loading changes its switches. */
const SETTLED = 5;

interface Plan {
  key: string;
  age: number;
  /** What the game may soon add to the variant, and hasn't been linked yet. */
  changes: Switches[];
  shaders: WeakSet<Shader>;
}

/** The variant itself, its first emissive and its first outline. */
const changesOf = ({ MATERIAL, OUTLINE }: Switches): Switches[] =>
  MATERIAL && !OUTLINE ? [{}, { DETAIL: 1 }, { DETAIL: 1, OUTLINE: 1 }] : [{}];

/**
 * Links the programs that a game will probably need next, one at a time and off the main thread. The browser keeps
 * them in its cache, so the frame that first draws one needn't wait for the compiler.
 */
export function createWarmUp(gpu: Gpu): WarmUp {
  const gl = gpu.regl._gl;
  const parallel = gl.getExtension('KHR_parallel_shader_compile');
  /** By source, for blended and for solid quads. */
  const plans = new Map<Source, Plan[]>();
  let linking: Linking | undefined;

  function planOf(source: Source, switches: Switches): Plan {
    const both = plans.get(source) ?? [];
    plans.set(source, both);
    const key = variantKey(switches);
    if (both[switches.SOLID]?.key !== key)
      both[switches.SOLID] = { key, age: 0, changes: changesOf(switches), shaders: new WeakSet() };
    return both[switches.SOLID];
  }

  function nextText({ world }: Drawing, source: Source, switches: Switches, plan: Plan): Source | undefined {
    const change = plan.changes.shift();
    if (change) return litText(gpu.regl, source, { ...switches, ...change });
    for (const shader of getShaderTable(world).byId.values()) {
      if (plan.shaders.has(shader)) continue;
      plan.shaders.add(shader);
      return litText(gpu.regl, source, { ...switches, MATERIAL: 1, DETAIL: 1 }, shader);
    }
    return undefined;
  }

  return function warmUp(drawing, source, switches) {
    if (!parallel) return;
    const plan = planOf(source, switches);
    if (plan.age++ < SETTLED) return;
    if (linking && !gl.getProgramParameter(linking.program, parallel.COMPLETION_STATUS_KHR)) return;
    release(gpu, linking);
    const text = nextText(drawing, source, switches, plan);
    linking = text && own(gpu, startLinking(gl, text));
  };
}
