import type { Fog } from '../../systems/render/render-options.ts';
import type { SharedRenderOptions } from '../hosts/shared-render-system.ts';
import type { ThreeFog, ThreeRenderer, ThreeScene } from './three-types.ts';

function readFog({ color, near = 0, far = 0, density }: ThreeFog): Fog {
  const { r, g, b } = color.getRGB({ r: 0, g: 0, b: 0 }, 'srgb');
  if (density !== undefined) return { color: [r, g, b], density };
  // three.js lets far come down to near, as a slider may do, and that must not throw in mid-frame.
  return { color: [r, g, b], near, far: Math.max(far, near + 1e-3) };
}

/** How three.js is drawing at this moment. */
export function readScene(
  renderer: ThreeRenderer,
  scene: ThreeScene,
  depth?: object | null,
): SharedRenderOptions {
  const target = renderer.getRenderTarget();
  // Shaders write linear light to every render target. One that stores sRGB encodes it by itself.
  const colorSpace = target
    ? target.isXRRenderTarget && target.texture.colorSpace
    : renderer.outputColorSpace;
  // No pass can read the depth that it is writing.
  const readable = depth && depth !== target?.depthTexture ? renderer.properties.get(depth) : {};
  return {
    fog: scene.fog ? readFog(scene.fog) : undefined,
    colorSpace: colorSpace === 'srgb' ? 'srgb' : 'linear',
    antialiased: target ? target.samples > 0 : undefined,
    targetSize: target ?? undefined,
    sceneDepth: (readable as { __webglTexture?: WebGLTexture }).__webglTexture,
  };
}
