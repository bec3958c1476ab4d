import type { World } from 'bitecs';
import { getResource } from '../../components/ecs/world-state.ts';
import {
  type Frame,
  type FrameImage,
  type FrameNames,
  type FrameTable,
  getFrameTable,
  LABEL_KEY,
  ownerOf,
} from '../../components/resources/frames.ts';
import { firstFreeId, hashText, hashWords } from '../../components/resources/keyed-ids.ts';

/** By hash, the id of its latest copy, so that the next copy needn't step past all the others. */
type LatestCopies = Record<'ids' | 'formerIds', Map<number, number>>;

const createLatestCopies = (): LatestCopies => ({ ids: new Map(), formerIds: new Map() });

/** Call when an unkeyed image goes, so that the next copy takes its id. */
export function forgetCopies(world: World): void {
  for (const latest of Object.values(getResource(world, createLatestCopies))) latest.clear();
}

function nextId(latest: Map<number, number>, hash: number, isTaken: (id: number) => boolean): number {
  const id = firstFreeId(latest.get(hash) ?? hash, isTaken);
  if (id !== hash) latest.set(hash, id);
  return id;
}

/** No save depends on the id of a label's frame. */
const isGames = (frame?: Frame): frame is Frame => !!frame && !frame.key?.startsWith(LABEL_KEY);

const describe = ({ key }: Frame): string => (key === undefined ? 'an image without a key' : `"${key}"`);

/** Refuses a key whose hash is another image's id, since the two would swap ids with the order of loading. */
export function checkKey(table: FrameTable, key: string): void {
  const owner = ownerOf(table, hashText(key));
  if (isGames(owner) && owner.key !== key)
    throw new RangeError(`"${key}" would have the same id as ${describe(owner)}. Give another key.`);
}

/** Browsers round the colours of translucent texels differently, and agree on all else. */
const withoutSoftColors = (words: Int32Array): Int32Array =>
  words.map((word) => (word >>> 24 === 255 ? word : word & 0xff000000));

/** Names an image by its pixels and its options. Exact copies get ids of their own, in turn. */
export function nameByContent(world: World, image: FrameImage, isDecoded: boolean): FrameNames {
  const { texels, normals, width, height, trim, pivot, nearest } = image;
  const words = new Int32Array(texels.data.buffer);
  const exactHash = hashWords(texels.width, words);
  const pixelsHash = isDecoded ? hashWords(texels.width, withoutSoftColors(words)) : exactHash;
  const normalsHash = normals ? [hashWords(0, new Int32Array(normals.data.buffer))] : [];
  const options = [width, height, trim, pivot, nearest, ...normalsHash].join();
  const defaults = [texels.width, texels.height, [0, 0, 1, 1], [0.5, 0.5], false].join();
  const hash = options === defaults ? pixelsHash : hashText(`${pixelsHash} ${options}`);
  const fingerprint = hashWords(hashText(options), words);

  const table = getFrameTable(world);
  const owner = ownerOf(table, hash);
  if (isGames(owner) && owner.fingerprint !== fingerprint)
    throw new RangeError(`This image would have the same id as ${describe(owner)}. Give it a key.`);
  const latest = getResource(world, createLatestCopies);
  const id = nextId(latest.ids, hash, (taken) => !!ownerOf(table, taken));
  const formerId = nextId(latest.formerIds, exactHash, (taken) => table.byId.has(taken));
  return { id, formerId: formerId === id ? undefined : formerId, fingerprint };
}
