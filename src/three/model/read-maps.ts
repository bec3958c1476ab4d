import { mat3 } from 'gl-matrix';
import {
  ClampToEdgeWrapping,
  Matrix3,
  MirroredRepeatWrapping,
  NearestFilter,
  type Texture,
  WebGLRenderer,
} from 'three';
import { MAX_IMAGE_SIZE } from '../../../components/resources/atlas-space.ts';
import type { Wrap } from '../../../components/resources/model.ts';
import type { Pixels } from '../../images/read-pixels.ts';
import type { SourceMaterial } from '../../models/build-model.ts';
import { drawMaps } from './draw-maps.ts';

type Image = Pick<SourceMaterial, 'texture' | 'wrap' | 'filter' | 'uvMatrix'>;

export interface MapReader {
  /** Makes one image of a map and an alphaMap, of which one may be null. `uvBounds` gives the least u and v, and the greatest. */
  read(map: Texture | null, alphaMap: Texture | null, uvBounds: () => number[], meshName: string): Image;
  dispose(): void;
}

const wrapOf = (mode: number): Wrap =>
  mode === ClampToEdgeWrapping ? 'clamp' : mode === MirroredRepeatWrapping ? 'mirror' : 'repeat';

/** It has a renderer of its own, made when first needed, so that the game's is left alone. */
export function createMapReader(): MapReader {
  const images = new Map<string, Pixels>();
  let renderer: WebGLRenderer | undefined;

  function read(
    map: Texture | null,
    alphaMap: Texture | null,
    uvBounds: () => number[],
    meshName: string,
  ): Image {
    const maps = [map, alphaMap].filter((texture) => texture !== null);
    for (const texture of maps) prepare(texture, meshName);
    const [main, other = main] = maps;
    const repeatTogether =
      main.matrix.equals(other.matrix) && main.wrapS === other.wrapS && main.wrapT === other.wrapT;
    // From the image to the vertices' coordinates. Maps that repeat apart are drawn over all that the mesh uses.
    const window = repeatTogether ? undefined : windowOver(uvBounds());
    const placeOf = (texture: Texture): Matrix3 =>
      window ? texture.matrix.clone().multiply(window) : new Matrix3();
    const key = [map?.id, alphaMap?.id, window?.elements].join();
    if (!images.has(key)) {
      const sizes = maps.map((texture) => texelsAcross(texture, placeOf(texture)));
      const [width, height] = [0, 1].map((axis) =>
        Math.min(Math.max(1, ...sizes.map((size) => Math.round(size[axis]))), MAX_IMAGE_SIZE),
      );
      renderer ??= createRenderer();
      images.set(key, drawMaps(renderer, { map, alphaMap }, placeOf, width, height));
    }
    return {
      texture: images.get(key),
      wrap: window ? 'clamp' : [wrapOf(main.wrapS), wrapOf(main.wrapT)],
      filter: main.magFilter === NearestFilter ? 'nearest' : 'linear',
      uvMatrix: mat3.copy([], (window?.clone().invert() ?? main.matrix).elements),
    };
  }

  function dispose(): void {
    renderer?.dispose();
    // A page may hold only a few contexts.
    renderer?.forceContextLoss();
  }

  return { read, dispose };
}

function prepare(texture: Texture, meshName: string): void {
  const name = texture.name ? `The texture "${texture.name}" of ${meshName}` : `A texture of ${meshName}`;
  if (texture.isRenderTargetTexture || 'isFramebufferTexture' in texture || 'isExternalTexture' in texture)
    throw new TypeError(`${name} exists only on the GPU. Read it back into a DataTexture.`);
  if (!(texture.width > 0))
    throw new RangeError(`${name} has no image. Wait until it has loaded, and don't close its ImageBitmap.`);
  if (texture.matrixAutoUpdate) texture.updateMatrix();
}

const windowOver = ([left, bottom, right, top]: number[]): Matrix3 =>
  new Matrix3(right - left || 1, 0, left, 0, top - bottom || 1, bottom, 0, 0, 1);

/** How many of a texture's texels lie along each side of the image. */
const texelsAcross = ({ width, height }: Texture, { elements }: Matrix3): number[] =>
  [0, 3].map((column) => Math.hypot(elements[column] * width, elements[column + 1] * height));

function createRenderer(): WebGLRenderer {
  try {
    return new WebGLRenderer({ canvas: new OffscreenCanvas(1, 1) });
  } catch (cause) {
    throw new Error(
      'The object has textures, which are read through WebGL. Call modelFromThree in a browser or a worker that has it.',
      { cause },
    );
  }
}
