import type { World } from 'bitecs';
import { addImage, type ImageOptions } from 'bitecs-billboards';

/** A white image whose alpha is `alphaAt`; y runs down. */
export function addMask(
  world: World,
  width: number,
  height: number,
  alphaAt: (x: number, y: number) => number = () => 255,
  options?: ImageOptions,
) {
  const data = Uint8Array.from({ length: width * height * 4 }, (_, byte) =>
    byte % 4 < 3 ? 255 : alphaAt((byte >> 2) % width, Math.floor((byte >> 2) / width)),
  );
  return addImage(world, { width, height, data }, options);
}

export const addFrames = (world: World, count: number, name = 'frame') =>
  Array.from({ length: count }, (_, index) => addMask(world, 2, 2, undefined, { key: `${name} ${index}` }));
