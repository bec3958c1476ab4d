import type { DrawCommand, DrawConfig } from 'regl';
import { createCommands, type Program } from '../../render/commands.ts';
import { BLEND_FUNCTIONS } from '../../render/draw.ts';
import { type Gpu, own } from '../../render/gpu.ts';
import type { Drawing } from '../../render/pipelines.ts';
import { isAntialiased, sceneSwitches, sceneUniforms } from '../../render/scene-uniforms.ts';
import { SOLID } from '../../view/batch-key.ts';
import { partInputs } from './gpu-model.ts';
import { MESH_SWITCHES, type MeshDraw, meshSource } from './mesh-draws.ts';
import { INSTANCE, INSTANCE_ATTRIBUTES } from './mesh-instances.ts';

/** Returns what draws a view's near entities as instanced meshes. */
export function createDrawMeshes(
  gpu: Gpu,
  listDraws: (drawing: Drawing) => MeshDraw[],
): (drawing: Drawing) => void {
  const { regl } = gpu;
  const source = meshSource();
  const buffer = own(gpu, regl.buffer({ usage: 'stream', type: 'float', length: INSTANCE * 4 }));
  const commands = createCommands(gpu);
  const withoutColor = regl({ colorMask: [false, false, false, false] });
  // What the commands read.
  let drawing: Drawing;
  let mesh: MeshDraw;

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
      instances: () => (mesh.instances.length / INSTANCE) * divisor,
      uniforms: {
        ...inputs.uniforms,
        ...sceneUniforms(regl, () => drawing),
        ...uniforms,
        modelInBounds: () => mesh.modelInBounds,
      },
      viewport: () => drawing.view.viewport,
      cull: { enable: false },
      depth: { enable: true, mask: () => mesh.writesDepth, func: 'less' },
      frontFace: 'ccw',
      sample: { alpha: () => isAntialiased(regl, drawing) },
      blend: { enable: true, equation: 'add', func: BLEND_FUNCTIONS[SOLID] },
    } as unknown as DrawConfig) as DrawCommand;
    // After a context restore, regl believes that its divisors are still set. An empty draw makes it set them anew.
    command(mesh.parts[0]);
    divisor = 1;
    return command;
  }

  return (given) => {
    drawing = given;
    commands.sweep(drawing);
    for (mesh of listDraws(drawing)) {
      const { shader, instances, parts } = mesh;
      const switches = { ...sceneSwitches(drawing), ...MESH_SWITCHES };
      const command = commands.get(drawing, source, switches, shader, compile);
      buffer({ usage: 'stream', data: instances });
      if (mesh.writesColor) command(parts);
      else withoutColor(() => command(parts));
      gpu.draws += parts.length;
      gpu.bytesUploaded += instances.byteLength;
    }
  };
}
