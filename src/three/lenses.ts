import { type Camera, Vector2, Vector4, type WebGLRenderer } from 'three';
import { readPixelRatios } from './pixel-ratio.ts';

/** A three.js camera in one render, as the inputs of a camera entity. */
export interface Lens {
  inputs: {
    viewport: { x: number; y: number; width: number; height: number };
    view: number[];
    projection: number[];
    pixelRatio: number;
  };
  layers: number;
  /** How much of the canvas's width this picture will span, as far as can be told. */
  canvasShare: number;
}

/** With depth from −1 to 1, as views have it. */
export function projectionOf({ projectionMatrix, reversedDepth }: Camera): number[] {
  const projection: number[] = projectionMatrix.toArray();
  if (reversedDepth) for (let z = 2; z < 16; z += 4) projection[z] = projection[z + 1] - 2 * projection[z];
  return projection;
}

function shareOfCanvas(renderer: WebGLRenderer, width: number, height: number): number {
  const target = renderer.getRenderTarget();
  const canvas = renderer.getDrawingBufferSize(new Vector2());
  const share = Math.min(Math.sqrt((width * height) / (canvas.x * canvas.y)), 1) || 0;
  if (!target) return share;
  if ('isXRRenderTarget' in target && target.isXRRenderTarget) return 1;
  if (target.texture.name.startsWith('EffectComposer')) return 1;
  // Any other target of the canvas's shape may end up there too, but it may as well hold a reflection.
  return readPixelRatios(renderer).fillsCanvas ? 0.9 * share : 0;
}

/** three.js has no current viewport until something sets one, such as `setSize`. Until then it draws on the whole canvas. */
function viewportOf(renderer: WebGLRenderer): Vector4 {
  const current = renderer.getCurrentViewport(new Vector4());
  return current.equals(new Vector4()) ? renderer.getViewport(current) : current;
}

/** An ArrayCamera's eyes bring their own `viewport`. */
export function readLens(renderer: WebGLRenderer, camera: Camera, viewport?: Vector4): Lens {
  const { x, y, width, height } = viewport ?? viewportOf(renderer);
  return {
    inputs: {
      viewport: { x, y, width, height },
      view: camera.matrixWorldInverse.toArray(),
      projection: projectionOf(camera),
      pixelRatio: readPixelRatios(renderer).ofTarget || 1,
    },
    layers: camera.layers.mask,
    canvasShare: shareOfCanvas(renderer, width, height),
  };
}
