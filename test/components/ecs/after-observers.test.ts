import {
  addComponent,
  addEntity,
  createWorld,
  getComponent,
  observe,
  onRemove,
  query,
  removeComponent,
  removeEntity,
  type World,
} from 'bitecs';
import * as billboards from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { rowOf } from '../../support/snapshot.ts';

type Store = Record<string, unknown[]>;

function createStores() {
  const world = createWorld();
  billboards.setupBillboards(world, { capacity: 3000 });
  const getters = Object.entries(billboards).filter(([name]) => /^get\w*Stores$/.test(name));
  const all = getters.flatMap(([, get]) => Object.entries((get as (world: World) => object)(world)));
  const stores: Record<string, Store> = Object.fromEntries(
    all.filter(([, store]) => Object.keys(store).length),
  );
  return { world, stores };
}

describe.each(Object.keys(createStores().stores))('%s', (name) => {
  function createOwner() {
    const { world, stores } = createStores();
    const store = stores[name];
    const Enemy = {};
    const scribble = (eid: number) => {
      for (const column of Object.values(store)) column[eid] = typeof column[0] === 'string' ? 'seven' : 7;
      return rowOf(store, eid);
    };
    const eid = addEntity(world, store, Enemy);
    const [defaults, written] = [rowOf(store, eid), scribble(eid)];
    const seen: unknown[] = [];
    const watch = (...terms: object[]) =>
      observe(world, onRemove(...terms), (gone) => {
        // A query commits the pending removals.
        query(world, [Enemy]);
        seen.push(rowOf(store, gone));
      });
    return { world, store, Enemy, eid, defaults, written, seen, watch, scribble };
  }

  test("is as it was for the observers of its entity's removal, and clean for the id's next owner", () => {
    const { world, store, Enemy, eid, defaults, written, seen, watch } = createOwner();
    watch(Enemy);
    watch(store);
    removeEntity(world, eid);
    expect(seen).toEqual([written, written]);
    expect(addEntity(world)).toBe(eid);
    expect(rowOf(store, eid)).toEqual(defaults);
  });

  test('is as it was for the observers of its own removal, however late they came, and clean after them', () => {
    const { world, store, Enemy, eid, defaults, written, seen, watch, scribble } = createOwner();
    for (const terms of [[store], [store, Enemy]]) {
      watch(...terms);
      removeComponent(world, eid, store);
      expect(rowOf(store, eid)).toEqual(defaults);
      scribble(eid);
      addComponent(world, eid, store);
    }
    expect(seen).toEqual([written, written, written]);
    expect(getComponent(world, eid, store)).toEqual(written);
  });

  test('keeps what is written to a recycled id before it is added', () => {
    const { world, store, eid, written, scribble } = createOwner();
    removeEntity(world, eid);
    scribble(addEntity(world));
    addComponent(world, eid, store);
    expect(rowOf(store, eid)).toEqual(written);
  });

  test('is clean for a recycled id whose last owner wrote to it and never had it', () => {
    const { world, store, defaults, scribble } = createOwner();
    const eid = addEntity(world);
    scribble(eid);
    removeEntity(world, eid);
    expect(rowOf(store, addEntity(world))).toEqual(defaults);
  });

  test('has its defaults at every id that comes into use', () => {
    const { world, store, defaults } = createOwner();
    const rows = Array.from({ length: 2998 }, () => JSON.stringify(rowOf(store, addEntity(world))));
    expect([...new Set(rows)]).toEqual([JSON.stringify(defaults)]);
  });
});

test('an observer can take the component off others too, or put it back', () => {
  const { world, stores } = createStores();
  const { BlendMode } = stores;
  const ids = [0, 1, 2].map(() => addEntity(world, BlendMode));
  for (const eid of ids) BlendMode.sortBias[eid] = 7;
  const seen: unknown[] = [];
  const stop = observe(world, onRemove(BlendMode), (eid) => {
    if (eid === ids[0]) removeComponent(world, ids[1], BlendMode);
    if (eid === ids[2]) addComponent(world, eid, BlendMode);
    seen.push(BlendMode.sortBias[eid]);
  });
  for (const eid of [ids[0], ids[2]]) removeComponent(world, eid, BlendMode);
  stop();
  expect(seen).toEqual([7, 7, 7]);
  expect(ids.map((eid) => BlendMode.sortBias[eid])).toEqual([0, 0, 7]);
});
