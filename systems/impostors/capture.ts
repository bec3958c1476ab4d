import { mat4, vec3 } from 'gl-matrix';
import type { DrawCommand, DrawConfig, Framebuffer2D } from 'regl';
import type { Body, ModelPass } from '../../components/model.ts';
import dither from '../../shaders/dither.glsl?raw';
import captureFrag from '../../shaders/impostors/capture.frag.glsl?raw';
import captureVert from '../../shaders/impostors/capture.vert.glsl?raw';
import partFrag from '../../shaders/impostors/part.frag.glsl?raw';
import partVert from '../../shaders/impostors/part.vert.glsl?raw';
import shrinkFrag from '../../shaders/impostors/shrink.frag.glsl?raw';
import shrinkVert from '../../shaders/impostors/shrink.vert.glsl?raw';
import { type Destroyable, type Gpu, own } from '../render/gpu.ts';
import { shaderText } from '../render/shader-text.ts';
import { type GpuPart, partInputs } from './gpu-body.ts';
import type { Shot } from './shot.ts';

/** Two atlases with the same cells. Everything in them is multiplied by coverage, so that it filters rightly. */
export type Targets = Record<ModelPass['pass'], Framebuffer2D>;

export interface Square {
  x: number;
  y: number;
  pixels: number;
}

export type Capture = (body: Body, parts: GpuPart[], shot: Shot, cell: Square) => void;

const PASSES = ['color', 'surface'] as const;

/** A capture may run inside a host's scope, whose state it must not inherit. */
const PLAIN: DrawConfig = {
  blend: { enable: false },
  cull: { enable: false },
  stencil: { enable: false },
  polygonOffset: { enable: false },
  colorMask: [true, true, true, true],
  dither: false,
};

export function createTarget(gpu: Gpu, size: number, depth = false): Framebuffer2D {
  const { regl } = gpu;
  const color = own(gpu, regl.texture({ width: size, height: size, min: 'linear', mag: 'linear' }));
  return own(gpu, regl.framebuffer({ color, depth, stencil: false }));
}

/** The matrices of a shot, for the unit ball scaled by `radius` and moved to `centre`. */
function shotCamera(shot: Shot, centre: number[], radius: number): Omit<ModelPass, 'pass'> {
  const { look, up, closeness, window } = shot;
  const distance = closeness > 0 ? radius / closeness : 2 * radius;
  const view = mat4.lookAt([], vec3.scaleAndAdd([], centre, look, distance), centre, up);
  const near = distance - radius;
  const shrink = closeness > 0 ? (radius * near) / distance : radius;
  const [left, bottom, width, height] = window.map((length) => length * shrink);
  const lens = closeness > 0 ? mat4.frustum : mat4.ortho;
  const projection = lens([], left, left + width, bottom, bottom + height, near, distance + radius);
  return { view: Float32Array.from(view), projection: Float32Array.from(projection) };
}

/** Draws bodies into cells of up to `mostPixels`, with `samples` × `samples` per pixel: 2 or 4. */
export function createCapture(gpu: Gpu, targets: Targets, mostPixels: number, samples: number): Capture {
  const { regl } = gpu;
  const scratchSize = mostPixels * samples;
  const scratch = createTarget(gpu, scratchSize, true);
  const command = (config: object): DrawCommand =>
    own(gpu, regl(config as DrawConfig) as DrawCommand & Destroyable);
  const clipFromBody = mat4.create();
  let shot: Shot;
  let cell: Square;

  const used = (): object => ({ x: 0, y: 0, width: cell.pixels * samples, height: cell.pixels * samples });
  const inScratch = regl({
    ...PLAIN,
    framebuffer: scratch,
    viewport: used,
    scissor: { enable: true, box: used },
    depth: { enable: true, mask: true, func: 'less', range: [0, 1] },
  } as DrawConfig);

  const inputs = partInputs();
  const drawParts = PASSES.map((pass) =>
    command({
      ...shaderText(
        regl,
        { SURFACE: +(pass === 'surface') },
        [partVert, captureVert],
        [dither, partFrag, captureFrag],
      ),
      ...inputs,
      uniforms: {
        ...inputs.uniforms,
        clipFromBody: () => clipFromBody,
        lookAndCloseness: () => [...shot.look, shot.closeness],
      },
    }),
  );

  const shrink = command({
    ...PLAIN,
    ...shaderText(regl, {}, [shrinkVert], [shrinkFrag]),
    framebuffer: (_context: unknown, { pass }: ModelPass) => targets[pass],
    viewport: () => ({ x: cell.x, y: cell.y, width: cell.pixels, height: cell.pixels }),
    scissor: { enable: false },
    depth: { enable: false },
    attributes: { corner: own(gpu, regl.buffer([0, 0, 2, 0, 0, 2])) },
    uniforms: {
      samples: scratch,
      used: () => cell.pixels / mostPixels,
      quarter: samples / 4 / scratchSize,
    },
    count: 3,
  });

  return (body, parts, givenShot, givenCell) => {
    [shot, cell] = [givenShot, givenCell];
    const { view, projection } = shotCamera(shot, [0, 0, 0], 1);
    mat4.multiply(clipFromBody, projection, view);
    PASSES.forEach((pass, nth) => {
      // A host's draw that throws would leave regl inside this scope for good.
      let failure: { error: unknown } | undefined;
      inScratch(() => {
        regl.clear({ color: [0, 0, 0, 0], depth: 1 });
        try {
          if (body.draw) body.draw({ pass, ...shotCamera(shot, body.bounds.centre, body.bounds.radius) });
          else drawParts[nth](parts);
        } catch (error) {
          failure = { error };
        }
      });
      if (failure) throw failure.error;
      shrink({ pass });
      gpu.draws += parts.length + 1;
    });
  };
}
