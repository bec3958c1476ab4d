import type { WebGLRenderer } from 'three';

/** Device pixels per CSS pixel, of the canvas and of what three.js is drawing into. */
export function readPixelRatios(renderer: WebGLRenderer): {
  ofCanvas: number;
  ofTarget: number;
  fillsCanvas?: boolean;
} {
  const { width, height, clientWidth } = renderer.domElement;
  // Many games size the canvas themselves, and leave three.js's own ratio at 1.
  const ofCanvas = clientWidth && width ? width / clientWidth : renderer.getPixelRatio();
  const target = renderer.getRenderTarget();
  if (!target) return { ofCanvas, ofTarget: ofCanvas };
  if ('isXRRenderTarget' in target && target.isXRRenderTarget) return { ofCanvas, ofTarget: 1 };
  // A target of the canvas's shape, give or take rounding, is stretched over it in the end, as a composer's is.
  const scale = target.width / width;
  const fillsCanvas = Math.abs(target.height - height * scale) <= 1 + height / width;
  return { ofCanvas, ofTarget: fillsCanvas ? ofCanvas * scale : ofCanvas, fillsCanvas };
}
