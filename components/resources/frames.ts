import type { World } from 'bitecs';
import { show } from '../ecs/checks.ts';
import { getResource } from '../ecs/world-state.ts';
import {
  type AtlasRect,
  type AtlasSpace,
  bankOf,
  canOpenPage,
  freeRect,
  rectSizeFor,
  takeRect,
} from './atlas-space.ts';
import { createIdLookup, type IdLookup, setLookup } from './id-lookup.ts';
import { firstFreeId, hashText } from './keyed-ids.ts';

export type FrameId = number;

/** Starts the key of each frame that belongs to a label. */
export const LABEL_KEY = '\0label ';

/** Premultiplied RGBA bytes, top row first. */
export interface Texels {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface Shape {
  /** The untrimmed size, in CSS pixels. */
  width: number;
  height: number;
  pivot: number[];
}

export interface FrameImage extends Shape {
  /** Kept for picking, and for drawing again after a lost context. */
  texels: Texels;
  /** A normal map of the same size, multiplied by the same alpha. It fills the right half of the frame's rect. */
  normals?: Texels;
  /** The part of the unit quad that the texels cover: left, bottom, width, height. */
  trim: number[];
  nearest: boolean;
}

export interface FrameNames {
  id: FrameId;
  key?: string;
  /** The id that version 0.1 gave it, if that is another. Saved worlds name it so. */
  formerId?: FrameId;
  /** Without a key: a second hash of it as it was added, which tells a copy from a collision. */
  fingerprint?: number;
}

export interface Frame extends FrameImage, FrameNames {
  /** The frame's place in the table, which is how quads name it. */
  slot: number;
  rect: AtlasRect;
  /** The table's `tick` when it took that slot. */
  since: number;
}

export interface FrameTable {
  /** By former ids too. */
  byId: Map<FrameId, Frame>;
  byKey: Map<string, Frame>;
  /** Also holds the retired frames. */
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
  /** Told of each frame that arrives or gets another image. */
  watchers: ((frame: Frame) => void)[];
  tick: number;
  /** Removed, but the last tick's quads may still name their slots. */
  retired: Frame[];
  /** On closed pages, waiting for their turn to move. */
  leaving: Frame[];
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
    watchers: [],
    tick: 0,
    retired: [],
    leaving: [],
  };
  const texels = { width: 1, height: 1, data: new Uint8Array(4).fill(255) };
  const white = { texels, width: 1, height: 1, trim: [0, 0, 1, 1], pivot: [0.5, 0.5], nearest: false };
  insertFrame(table, white, { id: 0 });
  return table;
}

export const getFrameTable = (world: World): FrameTable => getResource(world, createFrameTable);

export function getFrame(world: World, id: FrameId): Frame {
  const frame = getFrameTable(world).byId.get(id);
  if (!frame)
    throw new RangeError(`Frame ${show(id)} is not in this world. Give an id from addImage or a sheet.`);
  return frame;
}

export const idsOf = ({ id, formerId }: FrameNames): number[] => (formerId ? [id, formerId] : [id]);

export const areAlike = (a: Shape, b: Shape): boolean =>
  a.width === b.width && a.height === b.height && a.pivot[0] === b.pivot[0] && a.pivot[1] === b.pivot[1];

/** The frame whose own id this is. */
export function ownerOf({ byId }: FrameTable, id: FrameId): Frame | undefined {
  const frame = byId.get(id);
  return frame?.id === id ? frame : undefined;
}

/** Takes the key's hash as the id, or the next that is free. For an id that may be saved, `checkKey` comes first. */
export function addFrame(table: FrameTable, image: FrameImage, key: string): FrameId {
  if (table.byKey.has(key))
    throw new RangeError(`The key "${key}" names an image already. Give another key, or use replaceImage.`);
  const id = firstFreeId(hashText(key), (taken) => !!ownerOf(table, taken));
  return insertFrame(table, image, { id, key }).id;
}

function rectSizeOf({ texels, normals }: FrameImage): [width: number, height: number] {
  const [width, height] = rectSizeFor(texels.width, texels.height);
  return [normals ? 2 * width : width, height];
}

export function insertFrame(table: FrameTable, image: FrameImage, names: FrameNames): Frame {
  const isFull = (): boolean => table.bySlot.length - table.freeSlots.length >= MAX_FRAMES;
  // At a limit, room matters more than the last tick's picture.
  if (isFull() || !canOpenPage(table.space)) freeRetired(table);
  if (isFull())
    throw new RangeError(`This world has ${MAX_FRAMES} frames, the most it can. Free some with removeImage.`);
  const rect = takeRect(table.space, ...rectSizeOf(image));
  const frame = { ...image, ...names, slot: 0, since: 0, rect };
  const formerOwner = table.byId.get(frame.id);
  if (formerOwner) {
    formerOwner.formerId = undefined;
    table.moved.add(frame.id);
  }
  for (const id of idsOf(frame)) table.byId.set(id, frame);
  if (frame.key !== undefined) table.byKey.set(frame.key, frame);
  table.additions++;
  takeSlot(table, frame);
  announce(table, frame);
  return frame;
}

export function replaceFrame(table: FrameTable, frame: Frame, image: FrameImage): void {
  const [width, height] = rectSizeOf(image);
  if (width !== frame.rect.width || height !== frame.rect.height) moveFrame(table, frame, width, height);
  announce(table, Object.assign(frame, { normals: undefined }, image));
}

/** Gives a frame a new rect of this size. */
export function moveFrame(table: FrameTable, frame: Frame, width: number, height: number): void {
  const old = { ...frame };
  frame.rect = takeRect(table.space, width, height);
  if (bankOf(frame.rect.shelf.page) === bankOf(old.rect.shelf.page)) {
    freeRect(table.space, old.rect);
  } else {
    // The last tick's quads would look for it in the old bank.
    retire(table, (table.bySlot[old.slot] = old));
    takeSlot(table, frame);
  }
  queueUpload(table, frame.slot);
}

export function removeFrame(table: FrameTable, frame: Frame): void {
  for (const id of idsOf(frame)) {
    table.byId.delete(id);
    setLookup(table.addresses, id);
  }
  if (frame.key !== undefined) table.byKey.delete(frame.key);
  retire(table, frame);
}

export function freeRetired(table: FrameTable): void {
  for (const frame of table.retired.splice(0)) free(table, frame);
}

function retire(table: FrameTable, frame: Frame): void {
  // No tick has seen it. A world that never ticks, as on a server, always comes this way.
  if (frame.since === table.tick) return free(table, frame);
  table.retired.push(frame);
  for (const id of idsOf(frame)) table.moved.add(id);
}

function free(table: FrameTable, { slot, rect }: Frame): void {
  freeRect(table.space, rect);
  table.bySlot[slot] = undefined;
  table.freeSlots.push(slot);
  queueUpload(table, slot);
}

function takeSlot(table: FrameTable, frame: Frame): void {
  frame.slot = table.freeSlots.pop() ?? table.bySlot.length;
  frame.since = table.tick;
  table.bySlot[frame.slot] = frame;
  const address = (frame.slot << BANK_BITS) | bankOf(frame.rect.shelf.page);
  for (const id of idsOf(frame)) setLookup(table.addresses, id, address);
}

function announce(table: FrameTable, frame: Frame): void {
  queueUpload(table, frame.slot);
  for (const watcher of table.watchers) watcher(frame);
}

function queueUpload({ uploadQueues }: FrameTable, slot: number): void {
  for (const queue of uploadQueues) queue.add(slot);
}
