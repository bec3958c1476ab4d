import { canOpenPage, closeWastefulPages } from './atlas-space.ts';
import { type Frame, type FrameTable, freeRetired, moveFrame } from './frames.ts';

/** Each moved frame is uploaded again, so a tick moves only this much, or one frame. */
const TEXELS_PER_TICK = 2 ** 19;
/** What the calls for one frame's upload cost, however small it is. */
const LEAST_TEXELS = 2 ** 10;

/** Compacts the atlas a little, and frees what only the last tick still showed. It runs before the quads are made. */
export function settleFrames(table: FrameTable): void {
  freeRetired(table);
  if (closeWastefulPages(table.space)) {
    table.leaving = table.bySlot.filter((frame): frame is Frame => !!frame?.rect.shelf.page.closed);
    // The tallest go first, which packs best.
    table.leaving.sort((a, b) => a.rect.height - b.rect.height);
  }
  for (let budget = TEXELS_PER_TICK; budget > 0 && table.leaving.length > 0 && canOpenPage(table.space);) {
    const frame = table.leaving.pop() as Frame;
    const { width, height, shelf } = frame.rect;
    if (table.bySlot[frame.slot] !== frame || !shelf.page.closed) continue;
    moveFrame(table, frame, width, height);
    budget -= Math.max(width * height, LEAST_TEXELS);
  }
  freeRetired(table);
  table.tick++;
}
