import type { World } from 'bitecs';
import { getResource } from '../../components/ecs/world-state.ts';
import {
  addFrame,
  type Frame,
  type FrameId,
  type FrameImage,
  type FrameTable,
  getFrameTable,
  removeFrame,
  type Texels,
} from '../../components/resources/frames.ts';
import { checkKey } from '../images/image-ids.ts';

/** One sheet's frames in one world. Loading the same sheet again shares them. */
interface Holding {
  images: Map<string, FrameImage>;
  frames: Map<string, Frame>;
  holders: number;
}

const createHoldings = (): Map<string, Holding> => new Map();

const areSameTexels = (a: Texels | undefined, b: Texels | undefined): boolean =>
  a && b
    ? a.width === b.width && a.height === b.height && a.data.every((byte, index) => byte === b.data[index])
    : a === b;

const shapeOf = (image: FrameImage): string => JSON.stringify({ ...image, texels: 0, normals: 0 });

const isSameImage = (a: FrameImage, b: FrameImage): boolean =>
  shapeOf(a) === shapeOf(b) && areSameTexels(a.texels, b.texels) && areSameTexels(a.normals, b.normals);

function isSameSheet(held: Map<string, FrameImage>, images: Map<string, FrameImage>): boolean {
  const others = [...images];
  return (
    held.size === images.size &&
    [...held].every(
      ([name, image], index) => name === others[index][0] && isSameImage(image, others[index][1]),
    )
  );
}

/** The game may have removed it itself. */
const isPresent = (table: FrameTable, frame?: Frame): boolean =>
  !!frame && table.byId.get(frame.id) === frame;

function removeAll(table: FrameTable, frames: Map<string, Frame>): void {
  for (const frame of [...frames.values()].reverse()) if (isPresent(table, frame)) removeFrame(table, frame);
}

function addMissing(table: FrameTable, key: string, { images, frames }: Holding): void {
  // Before any is added: the sheet's own frames always come in one order, so they may share a hash.
  for (const name of images.keys())
    if (!isPresent(table, frames.get(name))) checkKey(table, `${key}#${name}`);
  const added = new Map<string, Frame>();
  try {
    for (const [name, image] of images) {
      if (isPresent(table, frames.get(name))) continue;
      added.set(name, table.byId.get(addFrame(table, image, `${key}#${name}`)) as Frame);
    }
  } catch (error) {
    removeAll(table, added);
    throw error;
  }
  for (const [name, frame] of added) frames.set(name, frame);
}

/** Adds all the images, by name, or none. Call `release` once. */
export function holdFrames(
  world: World,
  key: string,
  images: Map<string, FrameImage>,
): { ids: FrameId[]; release: () => void } {
  const table = getFrameTable(world);
  const holdings = getResource(world, createHoldings);
  const holding: Holding = holdings.get(key) ?? { images, frames: new Map(), holders: 0 };
  if (holding.holders > 0 && !isSameSheet(holding.images, images)) {
    throw new RangeError(`A different sheet has the key "${key}". Destroy it first, or give the option key.`);
  }
  addMissing(table, key, holding);
  holdings.set(key, holding);
  holding.holders++;

  function release(): void {
    if (--holding.holders > 0) return;
    holdings.delete(key);
    removeAll(table, holding.frames);
  }
  return { ids: Array.from(holding.frames.values(), (frame) => frame.id), release };
}
