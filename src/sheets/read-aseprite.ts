/** What Aseprite adds to TexturePacker's JSON. Both tags and slices count frames in file order. */

import { checkChoice, checkInteger } from '../../components/ecs/checks.ts';
import { blame } from '../files/blame.ts';
import { type Fields, readFields, readList, readNumber, readText } from './fields.ts';
import { type Region, setPivotInPixels, type Unroll } from './layout.ts';

const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];

function readTag(regions: Region[], tag: Fields): Unroll {
  const from = readNumber('from', tag.from);
  const to = readNumber('to', tag.to);
  const direction = readText('direction', tag.direction ?? 'forward');
  checkInteger('from', from, 0, regions.length - 1);
  checkInteger('to', to, from, regions.length - 1);
  checkChoice('direction', direction, DIRECTIONS);
  return () => {
    const there = regions.slice(from, to + 1);
    if (direction.endsWith('reverse')) there.reverse();
    // The two ends show once per cycle.
    return direction.startsWith('pingpong') ? there.concat(there.slice(1, -1).reverse()) : there;
  };
}

export function readTags(regions: Region[], tags: unknown): Map<string, Unroll> {
  const animations = new Map<string, Unroll>();
  for (const item of readList('frameTags', tags ?? [])) {
    const tag = readFields('A tag', item);
    const name = readText("A tag's name", tag.name);
    const unroll = blame(`tag "${name}"`, () => readTag(regions, tag));
    if (!animations.has(name)) animations.set(name, unroll);
  }
  return animations;
}

/** In pixels of the untrimmed frame. The file counts it from the slice's corner. */
function readKeyPivot(key: Fields): number[] {
  const [bounds, pivot] = ['bounds', 'pivot'].map((name) => readFields(name, key[name]));
  return ['x', 'y'].map(
    (axis) => readNumber(`bounds.${axis}`, bounds[axis]) + readNumber(`pivot.${axis}`, pivot[axis]),
  );
}

/** The first slice that has a pivot gives the frames theirs. A key holds from its frame until the next key. */
export function applySlicePivots(regions: Region[], slices: unknown): void {
  const keys = readList('slices', slices ?? [])
    .map((slice) => readList('keys', readFields('A slice', slice).keys ?? []))
    .map((list) => list.map((key) => readFields("A slice's key", key)))
    .find((list) => list.some((key) => key.pivot));
  if (!keys) return;
  const byFrame = new Map(keys.map((key) => [readNumber("A slice key's frame", key.frame, 0), key]));
  let pivot: number[] | undefined;
  regions.forEach((region, index) => {
    const key = byFrame.get(index);
    if (key) pivot = key.pivot ? blame('slices', () => readKeyPivot(key)) : undefined;
    if (pivot) setPivotInPixels(region, pivot);
  });
}
