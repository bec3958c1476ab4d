import type { World } from 'bitecs';
import { show } from '../ecs/checks.ts';
import { getResource } from '../ecs/world-state.ts';
import {
  type AtlasRect,
  type AtlasSpace,
  freeRect,
  PAGES_PER_BANK,
  rectSizeFor,
  takeRect,
} from './atlas-space.ts';
import { createIdLookup, type IdLookup, setLookup } from './id-lookup.ts';
import { firstFreeId, hashText, hashWords } from './keyed-ids.ts';

export type FrameId = number;

/** Premultiplied RGBA bytes, top row first. */
export interface Texels {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface FrameImage {
  /** Kept for picking, and for drawing again after a lost context. */
  texels: Texels;
  /** The untrimmed size, in CSS pixels. */
  width: number;
  height: number;
  /** The part of the unit quad that the texels cover: left, bottom, width, height. */
  trim: number[];
  pivot: number[];
  nearest: boolean;
}

export interface Frame extends FrameImage {
  id: FrameId;
  key: string | undefined;
  /** The frame's place in the table, which is how quads name it. */
  slot: number;
  rect: AtlasRect;
}

export interface FrameTable {
  byId: Map<FrameId, Frame>;
  byKey: Map<string, Frame>;
  bySlot: (Frame | undefined)[];
  freeSlots: number[];
  /** From id to `slot << BANK_BITS | bank`. */
  addresses: IdLookup;
  space: AtlasSpace;
  /** Each renderer's set of slots that it has yet to upload. */
  uploadQueues: Set<Set<number>>;
  /** Ids whose address has changed or gone since the last tick; Static billboards remember addresses. */
  moved: Set<FrameId>;
  /** Counts additions, so that whoever waits for a frame knows when to look again. */
  additions: number;
}

export const BANK_BITS = 5;
const MAX_FRAMES = 2 ** 20;

function createFrameTable(): FrameTable {
  const table: FrameTable = {
    byId: new Map(),
    byKey: new Map(),
    bySlot: [],
    freeSlots: [],
    addresses: createIdLookup(),
    space: { pages: [], shelvesByHeight: new Map() },
    uploadQueues: new Set(),
    moved: new Set(),
    additions: 0,
  };
  const texels = { width: 1, height: 1, data: new Uint8Array(4).fill(255) };
  insert(table, 0, undefined, {
    texels,
    width: 1,
    height: 1,
    trim: [0, 0, 1, 1],
    pivot: [0.5, 0.5],
    nearest: false,
  });
  return table;
}

export const getFrameTable = (world: World): FrameTable => getResource(world, createFrameTable);

export function getFrame(world: World, id: FrameId): Frame {
  const frame = getFrameTable(world).byId.get(id);
  if (!frame)
    throw new RangeError(`Frame ${show(id)} is not in this world. Give an id from addImage or a sheet.`);
  return frame;
}

export function addFrame(table: FrameTable, image: FrameImage, key?: string): FrameId {
  if (key !== undefined && table.byKey.has(key)) {
    throw new RangeError(`The key "${key}" names an image already. Give another key, or use replaceImage.`);
  }
  if (table.byId.size === MAX_FRAMES) {
    throw new RangeError(`This world has ${MAX_FRAMES} frames, the most it can. Free some with removeImage.`);
  }
  const { width, data } = image.texels;
  const hash = key === undefined ? hashWords(width, new Int32Array(data.buffer)) : hashText(key);
  return insert(table, firstFreeId(hash, table.byId), key, image).id;
}

function insert(table: FrameTable, id: FrameId, key: string | undefined, image: FrameImage): Frame {
  const rect = takeRect(table.space, ...rectSizeFor(image.texels.width, image.texels.height));
  const frame = { ...image, id, key, slot: table.freeSlots.pop() ?? table.bySlot.length, rect };
  table.byId.set(id, frame);
  if (key !== undefined) table.byKey.set(key, frame);
  table.bySlot[frame.slot] = frame;
  table.additions++;
  publish(table, frame);
  return frame;
}

export function replaceFrame(table: FrameTable, frame: Frame, image: FrameImage): void {
  const old = frame.rect;
  const [width, height] = rectSizeFor(image.texels.width, image.texels.height);
  if (width !== old.width || height !== old.height) {
    frame.rect = takeRect(table.space, width, height);
    freeRect(table.space, old);
    if (bankOf(frame.rect) !== bankOf(old)) table.moved.add(frame.id);
  }
  publish(table, Object.assign(frame, image));
}

export function removeFrame(table: FrameTable, { id, key, slot, rect }: Frame): void {
  freeRect(table.space, rect);
  table.byId.delete(id);
  if (key !== undefined) table.byKey.delete(key);
  table.bySlot[slot] = undefined;
  table.freeSlots.push(slot);
  table.moved.add(id);
  setLookup(table.addresses, id);
  for (const queue of table.uploadQueues) queue.add(slot);
}

const bankOf = (rect: AtlasRect): number => Math.floor(rect.shelf.page.index / PAGES_PER_BANK);

function publish(table: FrameTable, { id, slot, rect }: Frame): void {
  setLookup(table.addresses, id, (slot << BANK_BITS) | bankOf(rect));
  for (const queue of table.uploadQueues) queue.add(slot);
}
