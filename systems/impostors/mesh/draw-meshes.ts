import type { World } from 'bitecs';
import type { DrawCommand, DrawConfig } from 'regl';
import type { LoadedModel } from '../../../components/resources/model.ts';
import { getSpeciesTable, type Species } from '../../../components/resources/species.ts';
import meshFrag from '../../../shaders/impostors/mesh.frag.glsl?raw';
import meshVert from '../../../shaders/impostors/mesh.vert.glsl?raw';
import partFrag from '../../../shaders/impostors/part.frag.glsl?raw';
import partVert from '../../../shaders/impostors/part.vert.glsl?raw';
import { BLEND_FUNCTIONS } from '../../render/draw.ts';
import { type Destroyable, type Gpu, own } from '../../render/gpu.ts';
import { litText } from '../../render/lit-text.ts';
import type { Drawing } from '../../render/pipelines.ts';
import { atmosphereDefines, isAntialiased, sceneUniforms } from '../../render/scene-uniforms.ts';
import { SOLID } from '../../view/batch-key.ts';
import type { Quads } from '../../view/quads.ts';
import { CENTRE, COLOR, RECORD, STYLE } from '../../view/record.ts';
import { modelSource } from '../model/model-source.ts';
import { POSE } from '../model/pose.ts';
import { type GpuPart, partInputs } from './gpu-model.ts';
import { listNearMeshes, modelInBounds } from './near-meshes.ts';

/** Four floats each, in this order. The last two are the quad's pose. */
const INSTANCE_ATTRIBUTES = ['centreAndSeed', 'tintAndOpacity', 'instanceTurn', 'scaleAndShare'];
const INSTANCE = 16;

function writeInstances(instances: Float32Array, { records, parts }: Quads, indices: number[]): void {
  indices.forEach((index, nth) => {
    const at = index * RECORD;
    const to = nth * INSTANCE;
    for (let part = 0; part < 3; part++) instances[to + part] = records[at + CENTRE + part];
    instances[to + 3] = records[at + STYLE] >> 4;
    for (let part = 0; part < 4; part++) instances[to + 4 + part] = records[at + COLOR + part];
    for (let part = 0; part < POSE; part++) instances[to + 8 + part] = parts.pose[index * POSE + part];
  });
}

/** Returns what draws a view's near entities as instanced meshes. */
export function createDrawMeshes(
  gpu: Gpu,
  world: World,
  partsOf: (model: LoadedModel) => GpuPart[],
): (drawing: Drawing) => void {
  const { regl } = gpu;
  const buffer = own(gpu, regl.buffer({ usage: 'stream', type: 'float', length: INSTANCE * 4 }));
  const commands = new Map<string, DrawCommand>();
  let instances = new Float32Array(0);
  // What the commands read.
  let drawing: Drawing;
  let species: Species;
  let count = 0;

  function compile(defines: Record<string, number>, anyPart: GpuPart): DrawCommand {
    const inputs = partInputs();
    let divisor = 0;
    const perInstance = INSTANCE_ATTRIBUTES.map((name, nth) => [
      name,
      { buffer, offset: nth * 16, stride: INSTANCE * 4, divisor: () => divisor },
    ]);
    const command = regl({
      ...litText(regl, modelSource([partVert, meshVert], [partFrag, meshFrag]), {
        ...defines,
        SOLID: 1,
        LIT: 1,
      }),
      elements: inputs.elements,
      attributes: { ...inputs.attributes, ...Object.fromEntries(perInstance) },
      instances: () => count * divisor,
      uniforms: {
        ...inputs.uniforms,
        ...sceneUniforms(regl, () => drawing),
        modelInBounds: () => modelInBounds(species),
      },
      viewport: () => drawing.view.viewport,
      cull: { enable: false },
      depth: { enable: true, mask: true, func: 'less' },
      sample: { alpha: () => isAntialiased(regl, drawing) },
      blend: { enable: true, equation: 'add', func: BLEND_FUNCTIONS[SOLID] },
    } as unknown as DrawConfig) as DrawCommand & Destroyable;
    // After a context restore, regl believes that its divisors are still set. An empty draw makes it set them anew.
    command(anyPart);
    divisor = 1;
    return own(gpu, command);
  }

  return (given) => {
    drawing = given;
    const { quads } = drawing.view;
    const defines = atmosphereDefines(drawing);
    const key = Object.values(defines).join();
    for (const [near, indices] of listNearMeshes(getSpeciesTable(world), quads)) {
      if (near.hostMesh || !near.model?.parts.length) continue;
      [species, count] = [near, indices.length];
      // Nearest first, so that the depth test spares the GPU the ones behind.
      indices.sort((a, b) => quads.sortKeys[a] - quads.sortKeys[b]);
      if (instances.length < count * INSTANCE) instances = new Float32Array(count * INSTANCE * 2);
      writeInstances(instances, quads, indices);
      buffer({ usage: 'stream', data: instances.subarray(0, count * INSTANCE) });
      const parts = partsOf(near.model);
      if (!commands.has(key)) commands.set(key, compile(defines, parts[0]));
      commands.get(key)?.(parts);
      gpu.draws += parts.length;
      gpu.bytesUploaded += count * INSTANCE * 4;
    }
  };
}
