import type { World } from 'bitecs';
import type { Sheet, Stores } from 'bitecs-billboards';
import type { Bake } from 'bitecs-billboards/impostors';
import { createRandom } from '../support/random.ts';

export const CAPACITY = 600;

/** What the model knows of a billboard. A plain one has no feature, so its fields are the model's to predict. */
export interface Entry {
  fields: Record<string, number>;
  plain: boolean;
  fade?: { from: number; to: number; duration: number; elapsed: number };
  /** A feature of it has a bad number, which a call that builds on it may refuse. */
  spoiled?: boolean;
}

export interface Lens {
  eye: number[];
  /** The camera looks along −z or +z. */
  toward: 1 | -1;
  orthographic: boolean;
  layers: number;
}

/** The world under test, and the plain record of what has been done to it. */
export function createState(world: World, stores: Stores, seed: number, bake?: Bake) {
  const stream = createRandom(seed);
  const random = (least = 0, most = 1) => Math.fround(stream(least, most));
  const below = (count: number) => Math.floor(stream(0, count));
  return {
    world,
    stores,
    bake,
    random,
    below,
    chance: (share: number) => stream() < share,
    some: (length: number, size: number) => Array.from({ length }, () => random(-size, size)),
    oneOf: <Item>(items: Iterable<Item>) => {
      const list = [...items];
      return list[below(list.length)];
    },
    billboards: new Map<number, Entry>(),
    cameras: new Map<number, Lens>(),
    tile: { entries: [] as [number, Entry][], standing: (): number[] => [] },
    /** By key. */
    images: new Map<string, number>(),
    sheets: new Map<string, Sheet>(),
    clips: new Map<string, number>(),
    species: new Map<string, number>(),
  };
}

export type State = ReturnType<typeof createState>;

export const framesOf = ({ images, sheets }: State) => [
  0,
  ...images.values(),
  ...[...sheets.values()].flatMap((sheet) => sheet.animation().frames),
];

export const columnsOf = ({
  stores: { Transform, Billboard, BlendMode },
}: State): Record<string, Float32Array> => ({ ...Transform, ...Billboard, ...BlendMode }) as never;
