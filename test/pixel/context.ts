import { EXTENSIONS } from 'bitecs-billboards';
import createREGL from 'regl';

/** A regl on a new canvas, in the version of WebGL that this run tests. */
export function createContext(
  canvas: HTMLCanvasElement,
  attributes: WebGLContextAttributes,
  extensions: string[] = [],
) {
  return createREGL({ canvas, attributes, extensions: [...EXTENSIONS, ...extensions] });
}
