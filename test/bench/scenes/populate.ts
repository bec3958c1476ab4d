import { type BlendName, type FacingName, HEIGHT, type Mix, type Shot, WIDTH } from './scene.ts';

export const IMAGE_SIZE = 64;

/** What every kind of scene can vary. */
export interface Variety {
  seed?: number;
  facings?: readonly FacingName[];
  blends?: readonly BlendName[];
  images?: number;
  rolled?: boolean;
  /** 1, or 4 that share the canvas. */
  cameras?: 1 | 4;
}

/** A soft-edged disc, lighter at the top so that a wrong turn shows. */
function paintDisc(index: number) {
  const data = new Uint8Array(IMAGE_SIZE * IMAGE_SIZE * 4);
  const tint = [0, 1, 2].map((channel) => 150 + 100 * Math.cos(index * 2.4 + (channel - 1) * 2.1));
  for (let texel = 0; texel < IMAGE_SIZE * IMAGE_SIZE; texel++) {
    const u = ((texel % IMAGE_SIZE) + 0.5) / IMAGE_SIZE;
    const v = (Math.floor(texel / IMAGE_SIZE) + 0.5) / IMAGE_SIZE;
    for (let channel = 0; channel < 3; channel++) data[texel * 4 + channel] = tint[channel] * (1 - 0.8 * v);
    data[texel * 4 + 3] = 255 * Math.min(1, Math.max(0, (0.5 - Math.hypot(u - 0.5, v - 0.5)) * 8));
  }
  return { width: IMAGE_SIZE, height: IMAGE_SIZE, data };
}

function fill<Values extends Float32Array | Uint16Array>(values: Values, next: () => number) {
  for (let index = 0; index < values.length; index++) values[index] = next();
  return values;
}

/** Everything of a scene but where its billboards and cameras are. */
export function populate(
  count: number,
  size: number,
  facing: FacingName,
  variety: Variety,
  random: () => number,
) {
  const { facings = [facing], blends = ['Alpha'], images = 1, rolled, cameras = 1 } = variety;
  const mix = <Kind>(kinds: readonly Kind[]): Mix<Kind> => ({
    kinds,
    of: fill(new Uint16Array(count), () => random() * kinds.length),
  });
  const across = Math.sqrt(cameras);
  const [width, height] = [WIDTH / across, HEIGHT / across];
  return {
    count,
    positions: new Float32Array(count * 3),
    sizes: fill(new Float32Array(count), () => size * (0.75 + 0.5 * random())),
    rolls: rolled ? fill(new Float32Array(count), () => random() * 2 * Math.PI) : undefined,
    facings: mix(facings),
    blends: mix<BlendName>(blends),
    images: mix(Array.from({ length: images }, (_, index) => paintDisc(index))),
    replaced: new Uint32Array(0),
    shots: Array.from(
      { length: cameras },
      (_, index): Shot => ({
        position: [0, 0, 0],
        target: [0, 0, -1],
        viewport: { x: (index % across) * width, y: Math.floor(index / across) * height, width, height },
      }),
    ),
  };
}

/** Returns a step that swings the first `count` positions about where they are now, up to `reach` each way. */
export function createSwing(positions: Float32Array, count: number, reach: number[], random: () => number) {
  const centres = positions.slice(0, count * 3);
  const swing = () => centres.map((_, index) => (random() * 2 - 1) * reach[index % 3]);
  const [first, second] = [swing(), swing()];
  return (frame: number) => {
    const [sine, cosine] = [Math.sin(frame / 20), Math.cos(frame / 20)];
    for (let index = 0; index < centres.length; index++) {
      positions[index] = centres[index] + first[index] * sine + second[index] * cosine;
    }
  };
}

/** Returns a function that picks `count` distinct slots at random among `total`, anew on each call. */
export function createLottery(total: number, count: number, random: () => number) {
  const slots = new Uint32Array(total).map((_, slot) => slot);
  return () => {
    for (let index = 0; index < count; index++) {
      const other = index + Math.floor(random() * (total - index));
      [slots[index], slots[other]] = [slots[other], slots[index]];
    }
    return slots.slice(0, count);
  };
}
