import { EXTENSIONS, wrapContext } from 'bitecs-billboards';
import createREGL from 'regl';
import { inject } from 'vitest';

/** A regl on a new canvas, in the version of WebGL that this run tests. */
export function createContext(
  canvas: HTMLCanvasElement,
  attributes: WebGLContextAttributes,
  extensions: string[] = [],
) {
  if (inject('webgl') === 2) return wrapContext(canvas.getContext('webgl2', attributes)!, extensions);
  return createREGL({ canvas, attributes, extensions: [...EXTENSIONS, ...extensions] });
}
