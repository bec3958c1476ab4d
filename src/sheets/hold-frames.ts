import type { World } from 'bitecs';
import {
  addFrame,
  type Frame,
  type FrameId,
  type FrameImage,
  type FrameTable,
  getFrameTable,
  removeFrame,
} from '../../components/frames.ts';
import { getResource } from '../../components/world-state.ts';

/** One sheet's frames in one world. Loading the same sheet again shares them. */
interface Holding {
  images: Map<string, FrameImage>;
  frames: Frame[];
  holders: number;
}

const createHoldings = (): Map<string, Holding> => new Map();

const isSameImage = (
  { texels, ...shape }: FrameImage,
  { texels: other, ...otherShape }: FrameImage,
): boolean =>
  JSON.stringify(shape) === JSON.stringify(otherShape) &&
  texels.data.every((byte, index) => byte === other.data[index]);

function isSameSheet(held: Map<string, FrameImage>, images: Map<string, FrameImage>): boolean {
  const others = [...images];
  return (
    held.size === images.size &&
    [...held].every(
      ([name, image], index) => name === others[index][0] && isSameImage(image, others[index][1]),
    )
  );
}

function removeAll(table: FrameTable, frames: Frame[]): void {
  // The game may have removed some itself.
  for (const frame of frames.toReversed()) if (table.byId.get(frame.id) === frame) removeFrame(table, frame);
}

function addAll(table: FrameTable, key: string, images: Map<string, FrameImage>): Frame[] {
  const frames: Frame[] = [];
  try {
    for (const [name, image] of images) {
      frames.push(table.byId.get(addFrame(table, image, `${key}#${name}`)) as Frame);
    }
    return frames;
  } catch (error) {
    removeAll(table, frames);
    throw error;
  }
}

/** Adds all the images, by name, or none. Call `release` once. */
export function holdFrames(
  world: World,
  key: string,
  images: Map<string, FrameImage>,
): { ids: FrameId[]; release: () => void } {
  const table = getFrameTable(world);
  const holdings = getResource(world, createHoldings);
  const holding = holdings.get(key) ?? { images, frames: addAll(table, key, images), holders: 0 };
  if (holding.holders > 0 && !isSameSheet(holding.images, images)) {
    throw new RangeError(`A different sheet has the key "${key}". Destroy it first, or give the option key.`);
  }
  holdings.set(key, holding);
  holding.holders++;

  function release(): void {
    if (--holding.holders > 0) return;
    holdings.delete(key);
    removeAll(table, holding.frames);
  }
  return { ids: holding.frames.map((frame) => frame.id), release };
}
