import { addEntity, type EntityId, type World } from 'bitecs';
import {
  addBillboard,
  addImage,
  addLabel,
  type BillboardOptions,
  Blend,
  Facing,
  type Pixels,
} from 'bitecs-billboards';
import { ramp } from '../art/canvas.ts';
import { addTreeImages } from '../art/trees.ts';

/** Every example exports `start(canvas)`, which returns one of these. */
export type DrawFrame = (seconds: number) => void;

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

/** A board with text on it, by default at the top of the view. */
export function addSign(world: World, text: string, options: BillboardOptions = {}): EntityId {
  const eid = addEntity(world);
  addBillboard(world, eid, { position: [0, 2.4, 0], facing: Facing.View, ...options });
  const look = { font: '600 40px sans-serif', background: '#000a', padding: 10, unitsPerPixel: 0.009 };
  addLabel(world, eid, { text, ...look });
  return eid;
}

/** Grass at y = −1.5, and a tree at each spot, given as x and z. */
export function addTrees(world: World, spots: number[][], grassWidth: number): void {
  addBillboard(world, addEntity(world), {
    position: [0, -1.5, 0],
    size: grassWidth,
    frame: addImage(world, drawDisc()),
    color: [0.2, 0.32, 0.18],
    facing: Facing.None,
    rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2],
    blend: Blend.Cutout,
  });
  const frames = addTreeImages(world);
  spots.forEach(([x, z], nth) => {
    const look = { frame: frames[nth % frames.length], size: 4 + Math.sin(nth), color: [0.6, 0.65, 0.75] };
    addBillboard(world, addEntity(world), { position: [x, -1.5, z], facing: Facing.AxisY, ...look });
  });
}

/** A ring of trees round the origin, from 8 to 14 away. */
export function addClearing(world: World): void {
  const spots = Array.from({ length: 60 }, (_, nth) =>
    [Math.sin(nth * 2.4), Math.cos(nth * 2.4)].map((part) => part * (8 + nth / 10)),
  );
  addTrees(world, spots, 32);
}

export const RAINBOW = [0xff4040, 0xffd040, 0x40ff60, 0x40b0ff, 0xc060ff];

/** Each seed gives another pattern. */
export function addSpiral(world: World, seed: number): void {
  const frame = addImage(world, drawDisc((seed % 3) * 0.35));
  for (let nth = 0; nth < 150; nth++) {
    const [angle, out] = [nth * (2.4 + (seed - 1) * 0.047), Math.sqrt(nth / 150)];
    const position = [Math.sin(angle) * out * 2.6, Math.cos(angle) * out * 2.6, 0];
    addBillboard(world, addEntity(world), { position, frame, size: 0.3, color: ramp(RAINBOW, out) });
  }
}
