import { getEntityComponents, Not, query, type World } from 'bitecs';
import {
  addAttachment,
  addDirectional,
  addFade,
  addFlipbook,
  addLabel,
  addMarker,
  addSoftness,
  addStretch,
  addVisibleRange,
  type Entities,
  getMarkerStores,
  getVisibleRangeStores,
  touch,
} from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { rowOf } from '../../support/snapshot.ts';
import { createScene } from '../../support/world.ts';

const CALLS: Record<string, (world: World, entities: Entities) => void> = {
  // The parent is the camera, which every scene makes first.
  addAttachment: (world, entities) => addAttachment(world, entities, { parent: 1, offset: [1, 2, 3] }),
  addDirectional: (world, entities) => addDirectional(world, entities, { heading: 2 }),
  addFlipbook: (world, entities) => addFlipbook(world, entities, { clip: { frames: [0, 0] }, speed: -1 }),
  addLabel: (world, entities) => addLabel(world, entities, { text: 'many' }),
  addFade: (world, entities) => addFade(world, entities, { to: 0, delay: 2 }),
  addMarker: (world, entities) => addMarker(world, entities, { inPixels: true, minPixels: 3 }),
  addSoftness: (world, entities) => addSoftness(world, entities, { distance: 3 }),
  addStretch: (world, entities) => addStretch(world, entities, { velocity: [1, 2, 3] }),
  addVisibleRange: (world, entities) => addVisibleRange(world, entities, { far: 30 }),
};

function createCrowd() {
  const scene = createScene({ position: [0, 0, 10] });
  const ids = [1, 2, 3].map((nth) =>
    scene.spawn({ opacity: nth / 4, rotation: [0, nth, 0, 1], static: true }),
  );
  const read = () =>
    ids.map((eid) => getEntityComponents(scene.world, eid).map((store) => rowOf(store, eid)));
  return { ...scene, ids, read };
}

describe.each(Object.entries(CALLS))('%s', (_, call) => {
  test.each(['an array', 'a typed array', 'a query'])('does to %s what it does to each id', (form) => {
    const [single, many] = [createCrowd(), createCrowd()];
    const before = single.read();
    for (const eid of single.ids) call(single.world, eid);
    const lists = { 'an array': many.ids, 'a typed array': Uint32Array.from(many.ids) };
    call(many.world, lists[form as 'an array'] ?? query(many.world, [many.Billboard]));
    expect(many.read()).toEqual(single.read());
    expect(many.read()).not.toEqual(before);
  });

  test('changes nothing if the list is empty, or its last id is bad', () => {
    const { world, ids, read } = createCrowd();
    const before = read();
    call(world, []);
    expect(() => call(world, [...ids, 99])).toThrow(/Entity 99 does not exist/);
    expect(() => call(world, new Set(ids) as never)).toThrow(/is not an entity id/);
    expect(read()).toEqual(before);
  });
});

test('a query that the call empties is served to its end', () => {
  const { world, ids, Billboard } = createCrowd();
  const { Marker } = getMarkerStores(world);
  addMarker(world, query(world, [Billboard, Not(Marker)]), { minPixels: 3 });
  expect(ids.map((eid) => Marker.minPixels[eid])).toEqual([3, 3, 3]);
});

test('an option that clashes with what the last entity has already changes none', () => {
  const { world, ids, read } = createCrowd();
  addMarker(world, ids[2], { maxPixels: 5 });
  addVisibleRange(world, ids[2], { far: 5 });
  const before = read();
  expect(() => addMarker(world, ids, { inPixels: true, minPixels: 9 })).toThrow(/maxPixels/);
  expect(() => addVisibleRange(world, ids, { near: 9 })).toThrow(/far/);
  expect(read()).toEqual(before);
  expect(getVisibleRangeStores(world).VisibleRange.near[ids[0]]).toBe(0);
});

test('touch takes a list', () => {
  const { world, ids, visible, Transform } = createCrowd();
  for (const eid of ids) Transform.z[eid] = 5000;
  expect(visible()).toEqual([]);
  for (const eid of ids) Transform.z[eid] = 0;
  touch(world, ids);
  expect(visible()).toEqual(ids);
});
