import type { World } from 'bitecs';
import type { DrawCommand, DrawConfig } from 'regl';
import { getPixelRatio } from '../../../components/resources/camera-inputs.ts';
import type { LoadedModel } from '../../../components/resources/model.ts';
import { getSpeciesTable, type Species } from '../../../components/resources/species.ts';
import meshFrag from '../../../shaders/impostors/mesh.frag.glsl?raw';
import meshVert from '../../../shaders/impostors/mesh.vert.glsl?raw';
import partFrag from '../../../shaders/impostors/part.frag.glsl?raw';
import partVert from '../../../shaders/impostors/part.vert.glsl?raw';
import { createCommands, type Program } from '../../render/commands.ts';
import { BLEND_FUNCTIONS } from '../../render/draw.ts';
import { type Gpu, own } from '../../render/gpu.ts';
import type { Drawing } from '../../render/pipelines.ts';
import { isAntialiased, sceneSwitches, sceneUniforms } from '../../render/scene-uniforms.ts';
import { SOLID } from '../../view/batch-key.ts';
import { modelSource } from '../model/model-source.ts';
import { type GpuPart, partInputs } from './gpu-model.ts';
import {
  INSTANCE,
  INSTANCE_ATTRIBUTES,
  listMeshRuns,
  type MeshRun,
  outlineInstances,
  writeInstances,
} from './mesh-instances.ts';
import { listNearMeshes, modelInBounds } from './near-meshes.ts';

/** Returns what draws a view's near entities as instanced meshes. */
export function createDrawMeshes(
  gpu: Gpu,
  world: World,
  partsOf: (model: LoadedModel) => GpuPart[],
): (drawing: Drawing) => void {
  const { regl } = gpu;
  const source = modelSource([partVert, meshVert], [partFrag, meshFrag]);
  const buffer = own(gpu, regl.buffer({ usage: 'stream', type: 'float', length: INSTANCE * 4 }));
  const commands = createCommands(gpu);
  const withoutColor = regl({ colorMask: [false, false, false, false] });
  let instances = new Float32Array(0);
  // What the commands read.
  let drawing: Drawing;
  let species: Species;
  let parts: GpuPart[];
  let count = 0;
  let writesDepth = true;

  function compile({ vert, frag, uniforms }: Program): DrawCommand {
    const inputs = partInputs();
    let divisor = 0;
    const perInstance = INSTANCE_ATTRIBUTES.map((name, nth) => [
      name,
      { buffer, offset: nth * 16, stride: INSTANCE * 4, divisor: () => divisor },
    ]);
    const command = regl({
      vert,
      frag,
      elements: inputs.elements,
      attributes: { ...inputs.attributes, ...Object.fromEntries(perInstance) },
      instances: () => count * divisor,
      uniforms: {
        ...inputs.uniforms,
        ...sceneUniforms(regl, () => drawing),
        ...uniforms,
        modelInBounds: () => modelInBounds(species),
      },
      viewport: () => drawing.view.viewport,
      cull: { enable: false },
      depth: { enable: true, mask: () => writesDepth, func: 'less' },
      frontFace: 'ccw',
      sample: { alpha: () => isAntialiased(regl, drawing) },
      blend: { enable: true, equation: 'add', func: BLEND_FUNCTIONS[SOLID] },
    } as unknown as DrawConfig) as DrawCommand;
    // After a context restore, regl believes that its divisors are still set. An empty draw makes it set them anew.
    command(parts[0]);
    divisor = 1;
    return command;
  }

  function draw(command: DrawCommand, data: Float32Array, withDepth = true): void {
    [count, writesDepth] = [data.length / INSTANCE, withDepth];
    buffer({ usage: 'stream', data });
    command(parts);
    gpu.draws += parts.length;
    gpu.bytesUploaded += data.byteLength;
  }

  function drawRun({ indices, shader, outline }: MeshRun): void {
    const { view } = drawing;
    const switches = { ...sceneSwitches(drawing), SOLID: 1, LIT: 1, OUTLINE: 0 };
    const command = commands.get(drawing, source, switches, shader, compile);
    if (instances.length < indices.length * INSTANCE)
      instances = new Float32Array(indices.length * INSTANCE * 2);
    writeInstances(instances, view.quads, indices);
    const band =
      outline > 0 && outlineInstances(view, indices[0], outline * getPixelRatio(world, view.camera));
    // The outline's copies write their depth last, so that they hide what is behind them but never the mesh.
    if (band) draw(command, band, false);
    draw(command, instances.subarray(0, indices.length * INSTANCE));
    if (band) withoutColor(() => draw(command, band));
  }

  return (given) => {
    drawing = given;
    commands.sweep(drawing);
    const { quads } = drawing.view;
    for (const [near, indices] of listNearMeshes(getSpeciesTable(world), quads)) {
      if (near.hostMesh || !near.model?.parts.length) continue;
      [species, parts] = [near, partsOf(near.model)];
      listMeshRuns(quads, indices).forEach(drawRun);
    }
  };
}
