import { SRGBColorSpace, Vector2, type WebGLRenderer } from 'three';
import type { Pass } from '../../systems/three/draw.ts';

type Target = Pick<Pass, 'antialiased' | 'writesSrgb' | 'targetSize'>;

/** Returns what tells how three.js is drawing at this moment. */
export function createTargetReader(renderer: WebGLRenderer): () => Target {
  const antialias = !!renderer.getContext().getContextAttributes()?.antialias;
  return () => {
    const target = renderer.getRenderTarget();
    // Shaders write linear light to every render target but a headset's. One that stores sRGB encodes it by itself.
    const isXR = target && 'isXRRenderTarget' in target && target.isXRRenderTarget;
    const colorSpace = target ? isXR && target.texture.colorSpace : renderer.outputColorSpace;
    return {
      antialiased: target ? target.samples > 0 : antialias,
      writesSrgb: colorSpace === SRGBColorSpace,
      targetSize: target
        ? [target.width, target.height]
        : renderer.getDrawingBufferSize(new Vector2()).toArray(),
    };
  };
}
