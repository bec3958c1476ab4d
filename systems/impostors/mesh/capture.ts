import { mat4, vec3 } from 'gl-matrix';
import type { DrawCommand, DrawConfig, Framebuffer2D } from 'regl';
import { CUTOFF_SLACK } from '../../../components/blend-mode.ts';
import type { LoadedModel, ModelPass } from '../../../components/resources/model.ts';
import dither from '../../../shaders/dither.glsl?raw';
import captureFrag from '../../../shaders/impostors/capture.frag.glsl?raw';
import captureVert from '../../../shaders/impostors/capture.vert.glsl?raw';
import partFrag from '../../../shaders/impostors/part.frag.glsl?raw';
import partVert from '../../../shaders/impostors/part.vert.glsl?raw';
import shrinkFrag from '../../../shaders/impostors/shrink.frag.glsl?raw';
import shrinkVert from '../../../shaders/impostors/shrink.vert.glsl?raw';
import { type Destroyable, type Gpu, own } from '../../render/gpu.ts';
import { PLAIN, runInScope } from '../../render/own-target.ts';
import { constantsText, shaderText } from '../../render/shader-text.ts';
import type { CaptureView } from '../model/capture-view.ts';
import { type GpuPart, partInputs } from './gpu-model.ts';

/** Two atlases with the same tiles. Everything in them is multiplied by coverage, so that it filters rightly. */
export type Targets = Record<ModelPass['pass'], Framebuffer2D>;

export interface Square {
  x: number;
  y: number;
  pixels: number;
}

export type Capture = (model: LoadedModel, parts: GpuPart[], captureView: CaptureView, tile: Square) => void;

const PASSES = ['color', 'surface'] as const;

export function createTarget(gpu: Gpu, size: number, depth = false): Framebuffer2D {
  const { regl } = gpu;
  const color = own(gpu, regl.texture({ width: size, height: size, min: 'linear', mag: 'linear' }));
  return own(gpu, regl.framebuffer({ color, depth, stencil: false }));
}

/** The matrices of a capture view, for the unit ball scaled by `radius` and moved to `centre`. */
function captureCamera(captureView: CaptureView, centre: number[], radius: number): Omit<ModelPass, 'pass'> {
  const { look, up, closeness, window } = captureView;
  const distance = closeness > 0 ? radius / closeness : 2 * radius;
  const view = mat4.lookAt([], vec3.scaleAndAdd([], centre, look, distance), centre, up);
  const near = distance - radius;
  const shrink = closeness > 0 ? (radius * near) / distance : radius;
  const [left, bottom, width, height] = window.map((length) => length * shrink);
  const lens = closeness > 0 ? mat4.frustum : mat4.ortho;
  const projection = lens([], left, left + width, bottom, bottom + height, near, distance + radius);
  return { view: Float32Array.from(view), projection: Float32Array.from(projection) };
}

/** Draws models into tiles of up to `mostPixels`, with `samples` × `samples` per pixel: 2 or 4. */
export function createCapture(gpu: Gpu, targets: Targets, mostPixels: number, samples: number): Capture {
  const { regl } = gpu;
  const scratchSize = mostPixels * samples;
  const scratch = createTarget(gpu, scratchSize, true);
  const command = (config: object): DrawCommand =>
    own(gpu, regl(config as DrawConfig) as DrawCommand & Destroyable);
  const clipFromModel = mat4.create();
  let captureView: CaptureView;
  let tile: Square;

  const used = (): object => ({ x: 0, y: 0, width: tile.pixels * samples, height: tile.pixels * samples });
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
        [constantsText({ CUTOFF_SLACK }), dither, partFrag, captureFrag],
      ),
      ...inputs,
      uniforms: {
        ...inputs.uniforms,
        clipFromModel: () => clipFromModel,
        lookAndCloseness: () => [...captureView.look, captureView.closeness],
      },
    }),
  );

  const shrink = command({
    ...PLAIN,
    ...shaderText(regl, {}, [shrinkVert], [shrinkFrag]),
    framebuffer: (_context: unknown, { pass }: ModelPass) => targets[pass],
    viewport: () => ({ x: tile.x, y: tile.y, width: tile.pixels, height: tile.pixels }),
    scissor: { enable: false },
    depth: { enable: false },
    attributes: { corner: own(gpu, regl.buffer([0, 0, 2, 0, 0, 2])) },
    uniforms: {
      samples: scratch,
      used: () => tile.pixels / mostPixels,
      quarter: samples / 4 / scratchSize,
    },
    count: 3,
  });

  return (model, parts, givenView, givenTile) => {
    [captureView, tile] = [givenView, givenTile];
    const { view, projection } = captureCamera(captureView, [0, 0, 0], 1);
    mat4.multiply(clipFromModel, projection, view);
    PASSES.forEach((pass, nth) => {
      runInScope(inScratch, () => {
        regl.clear({ color: [0, 0, 0, 0], depth: 1 });
        if (model.draw)
          model.draw({ pass, ...captureCamera(captureView, model.bounds.centre, model.bounds.radius) });
        else drawParts[nth](parts);
      });
      shrink({ pass });
      gpu.draws += parts.length + 1;
    });
  };
}
