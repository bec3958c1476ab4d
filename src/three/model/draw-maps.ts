import {
  type Matrix3,
  Mesh,
  MeshBasicMaterial,
  NoBlending,
  OrthographicCamera,
  PlaneGeometry,
  SRGBColorSpace,
  type Texture,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import type { Pixels } from '../../images/read-pixels.ts';

/**
 * Has three.js draw its textures, since only it knows all their formats, flips and colour spaces.
 * Returns straight sRGB, with v = 0 in the first row. `placeOf` takes a point of the result to one of a texture.
 */
export function drawMaps(
  renderer: WebGLRenderer,
  maps: Record<'map' | 'alphaMap', Texture | null>,
  placeOf: (texture: Texture) => Matrix3,
  width: number,
  height: number,
): Pixels {
  // A copy shares the image, and leaves the game's texture untouched.
  const [map, alphaMap] = [maps.map, maps.alphaMap].map(
    (texture) =>
      texture &&
      Object.assign(texture.clone(), {
        matrix: placeOf(texture),
        matrixAutoUpdate: false,
        channel: 0,
        anisotropy: 1,
      }),
  );
  const material = new MeshBasicMaterial({ map, alphaMap, transparent: true, blending: NoBlending });
  const geometry = new PlaneGeometry(2, 2);
  const target = new WebGLRenderTarget(width, height, { colorSpace: SRGBColorSpace, depthBuffer: false });
  const data = new Uint8Array(width * height * 4);
  try {
    renderer.setRenderTarget(target);
    renderer.render(new Mesh(geometry, material), new OrthographicCamera(-1, 1, 1, -1, -1, 1));
    renderer.readRenderTargetPixels(target, 0, 0, width, height, data);
    return { width, height, data };
  } finally {
    for (const made of [map, alphaMap, material, geometry, target]) made?.dispose();
  }
}
