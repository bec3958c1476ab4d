import { addEntity, type EntityId, type World } from 'bitecs';
import { addBillboard, addImage, type BillboardOptions, type Pixels } from 'bitecs-billboards';

/** Every example exports `start(canvas)`, which returns one of these. */
export type DrawFrame = (seconds: number) => void | Promise<void>;

export const NIGHT: [number, number, number, number] = [0.08, 0.09, 0.14, 1];

/** A white disc with a hole of the given share of its width. */
export function drawDisc(hole = 0): Pixels {
  const size = 128;
  const data = new Uint8ClampedArray(size * size * 4).fill(255);
  for (let texel = 0; texel < size * size; texel++) {
    const radius = Math.hypot((texel % size) - 63.5, Math.floor(texel / size) - 63.5);
    data[texel * 4 + 3] = 255 * Math.min(63 - radius, radius - hole * 64 + 1);
  }
  return { width: size, height: size, data };
}

/** A red, a green and a blue disc, at x = −2, 0 and 2. */
export function addDiscs(world: World, options: BillboardOptions = {}): EntityId[] {
  const frame = options.frame ?? addImage(world, drawDisc());
  return [0, 1, 2].map((nth) => {
    const eid = addEntity(world);
    const color = [0, 1, 2].map((channel) => (channel === nth ? 1 : 0.2));
    addBillboard(world, eid, { position: [nth * 2 - 2, 0, 0], size: 1.5, frame, color, ...options });
    return eid;
  });
}
