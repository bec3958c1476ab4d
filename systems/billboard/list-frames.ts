import { BANK_BITS, type FrameTable } from '../../components/resources/frames.ts';
import { lookUp } from '../../components/resources/id-lookup.ts';
import type { Stores } from '../../components/stores.ts';
import { CLUSTER_SIZE } from '../view/static-records.ts';
import { reserveFrames, type View } from '../view/view.ts';

/**
 * Appends to `view.frames` what the members of these clusters show now, a block for each. Returns the
 * clusters that it wrote, and adds to `others` those in which an image is missing.
 */
export type ListFrames = (view: View, clusters: number[], others: number[]) => number[];

export function createListFrames({ Billboard: { frame } }: Stores, { addresses }: FrameTable): ListFrames {
  function writeFrames(frames: Float32Array, first: number, ids: Int32Array, firstSlot: number): boolean {
    const { cells } = addresses;
    let missing = 0;
    for (let member = 0; member < CLUSTER_SIZE; member++) {
      // An empty slot has the id 0, whose frame is the plain white one.
      const address = lookUp(cells, frame[ids[firstSlot + member]] | 0);
      frames[first + member] = address >> BANK_BITS;
      missing |= address;
    }
    return missing >= 0;
  }

  return function listFrames(view, clusters, others) {
    reserveFrames(view, clusters.length);
    const written: number[] = [];
    for (const cluster of clusters) {
      const isWhole = writeFrames(view.frames, view.frameCount, view.statics.ids, cluster * CLUSTER_SIZE);
      (isWhole ? written : others).push(cluster);
      if (isWhole) view.frameCount += CLUSTER_SIZE;
    }
    return written;
  };
}
