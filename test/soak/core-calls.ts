import { addComponent, addEntity, observe, onRemove, removeComponent, removeEntity } from 'bitecs';
import {
  addBillboard,
  addBillboards,
  addCamera,
  addFade,
  addImage,
  addSheet,
  type Blend,
  type Facing,
  findImage,
  removeBillboards,
  removeImage,
  replaceImage,
  setCamera,
  touch,
  trackBillboards,
} from 'bitecs-billboards';
import { mat4 } from 'gl-matrix';
import { expect } from 'vitest';
import { entry } from '../src/sheets/descriptions.ts';
import { CAPACITY, columnsOf, type Entry, framesOf, type Lens, type State } from './state.ts';

export const VIEWPORT = { width: 32, height: 32 };
export const FAR = 500;
export const ORTHO_HEIGHT = 120;

// biome-ignore format: by option
const COLUMNS = {
  position: ['x', 'y', 'z'], rotation: ['rotationX', 'rotationY', 'rotationZ', 'rotationW'], scale: ['scaleX', 'scaleY', 'scaleZ'],
  size: ['width', 'height'], pivot: ['pivotX', 'pivotY'], roll: ['roll'], axis: ['axisX', 'axisY', 'axisZ'],
  color: ['red', 'green', 'blue'], opacity: ['opacity'], frame: ['frame'], layers: ['layers'], facing: ['facing'],
  blend: ['mode'], cutoff: ['cutoff'], sortBias: ['sortBias'],
};

function optionsFor(state: State) {
  const { random, below, some, oneOf, chance } = state;
  // biome-ignore format: by store
  return {
    position: some(3, 80), rotation: some(4, 1), scale: some(3, 2),
    size: [random(0, 9), random(0, 9)], pivot: some(2, 1), roll: random(-4, 4), axis: chance(0.7) ? [0, 1, 0] : some(3, 1),
    color: [random(), random(), random()], opacity: random(), frame: oneOf(framesOf(state)), layers: oneOf([1, 1, 1, 0, 2, 3]), facing: below(9) as Facing,
    blend: below(11) as Blend, cutoff: random(), sortBias: chance(0.8) ? 0 : random(-9, 9), static: chance(0.6),
  };
}

const fieldsOf = (options: Record<string, unknown>) =>
  Object.fromEntries(
    Object.entries(COLUMNS).flatMap(([name, columns]) =>
      name in options ? columns.map((column, part) => [column, [options[name]].flat()[part] as number]) : [],
    ),
  );

export const roomIn = ({ billboards, cameras }: State) => CAPACITY - 1 - billboards.size - cameras.size;

export function spawn(state: State) {
  const [eid, options] = [addEntity(state.world), optionsFor(state)];
  addBillboard(state.world, eid, options);
  state.billboards.set(eid, { fields: fieldsOf(options), plain: true });
  return eid;
}

/** Calls `change` with a random billboard, if there is one. */
export const onBillboard = (change: (state: State, eid: number, entry: Entry) => void) => (state: State) => {
  if (state.billboards.size > 0) change(state, ...state.oneOf(state.billboards));
};

function pixels(
  { below, chance }: State,
  width = 1 + below(chance(0.03) ? 300 : 24),
  height = 1 + below(24),
) {
  const salt = below(256);
  return { width, height, data: new Uint8Array(width * height * 4).map((_, at) => at * 37 + salt) };
}

function lensFor({ some, oneOf, chance }: State) {
  const eye = [...some(2, 40), ...some(1, oneOf([20, 200]))];
  const lens: Lens = {
    eye,
    toward: eye[2] > 0 ? -1 : 1,
    orthographic: chance(0.3),
    layers: oneOf([-1, -1, 1, 2]),
  };
  const { toward, orthographic, layers } = lens;
  const target = [eye[0], eye[1], eye[2] + toward];
  const half = ORTHO_HEIGHT / 2;
  const pose = oneOf([
    { position: eye, target },
    { position: eye, rotation: toward < 0 ? [0, 0, 0, 1] : [0, 1, 0, 0] },
    { view: mat4.lookAt([], eye, target, [0, 1, 0]) },
  ]);
  const own = orthographic ? { orthoHeight: ORTHO_HEIGHT } : { fovY: Math.PI / 2 };
  const projection = orthographic
    ? mat4.ortho([], -half, half, -half, half, 1, FAR)
    : mat4.perspective([], Math.PI / 2, 1, 1, FAR);
  return {
    lens,
    options: {
      viewport: VIEWPORT,
      near: 1,
      far: FAR,
      layers,
      ...pose,
      ...(chance(0.5) ? own : { projection }),
    },
  };
}

export function changeCamera(state: State) {
  const { world, cameras, oneOf, chance } = state;
  const { lens, options } = lensFor(state);
  if (cameras.size > 1 && chance(0.3)) {
    const eid = oneOf(cameras.keys());
    removeEntity(world, eid);
    cameras.delete(eid);
  } else if (cameras.size === 0 || (cameras.size < 3 && roomIn(state) > 0 && chance(0.2))) {
    const eid = addEntity(world);
    addCamera(world, eid, options);
    cameras.set(eid, lens);
  } else {
    const eid = oneOf(cameras.keys());
    setCamera(world, eid, options);
    cameras.set(eid, lens);
  }
}

/** Removes some billboards under the eyes of an observer, which reads each, takes another along and spawns loot. */
function removeWatched(state: State) {
  const { world, stores, billboards, chance, oneOf } = state;
  const doomed = new Map([...billboards].filter(() => chance(0.05)));
  const columns = columnsOf(state);
  const stop = observe(
    world,
    onRemove(oneOf([stores.Billboard, stores.Transform, stores.BlendMode])),
    (eid) => {
      const entry = billboards.get(eid)!;
      expect(doomed.get(eid), 'only the doomed go').toBe(entry);
      if (entry.plain) expect([columns.x[eid], columns.red[eid]]).toEqual([entry.fields.x, entry.fields.red]);
      doomed.delete(eid);
      if (doomed.size > 0 && chance(0.3)) removeEntity(world, oneOf(doomed.keys()));
      // Its own id is not free yet.
      if (roomIn(state) > 0 && chance(0.7)) spawn(state);
      billboards.delete(eid);
    },
  );
  removeBillboards(world, [...doomed.keys()]);
  stop();
  expect(doomed.size).toBe(0);
}

/** Each with its weight. */
export const CORE_CALLS: [number, (state: State) => unknown][] = [
  [8, (state) => roomIn(state) > 0 && spawn(state)],
  [3, changeCamera],
  [3, removeWatched],
  [
    1,
    function trackSome(state) {
      const { world, billboards, tile } = state;
      expect(tile.standing()).toEqual(
        tile.entries.filter(([eid, entry]) => billboards.get(eid) === entry).map(([eid]) => eid),
      );
      tile.entries = [...billboards].filter(() => state.chance(0.5));
      tile.standing = trackBillboards(
        world,
        tile.entries.map(([eid]) => eid),
      );
    },
  ],
  [
    2,
    function spawnMany(state) {
      const { world, billboards, below, some } = state;
      const [count, options] = [below(150), optionsFor(state)];
      const positions = some(count * 3, state.oneOf([0, 3, 80]));
      if (count > roomIn(state))
        return expect(() => addBillboards(world, count, { ...options, positions })).toThrow(/capacity/);
      addBillboards(world, count, { ...options, positions }).forEach((eid, index) => {
        billboards.set(eid, {
          fields: fieldsOf({ ...options, position: positions.slice(index * 3) }),
          plain: true,
        });
      });
    },
  ],
  [
    3,
    function removeMany({ world, billboards, chance, oneOf }) {
      const share = oneOf([0.01, 0.01, 0.05, 0.1, 0.3, 0.9]);
      const ids = [...billboards.keys()].filter(() => chance(share));
      removeBillboards(world, ids);
      for (const eid of ids) billboards.delete(eid);
    },
  ],
  [
    1,
    onBillboard(function takeApart({ world, stores, billboards, oneOf }, eid) {
      removeComponent(world, eid, oneOf([stores.Billboard, stores.Transform, stores.BlendMode]));
      removeEntity(world, eid);
      billboards.delete(eid);
    }),
  ],
  [
    8,
    onBillboard(function restyle(state, eid, { fields }) {
      const all = optionsFor(state);
      const options = Object.fromEntries(Object.entries(all).filter(() => state.chance(0.3)));
      if ('frame' in options) Object.assign(options, { size: all.size, pivot: all.pivot });
      addBillboard(state.world, eid, options);
      Object.assign(fields, fieldsOf(options));
    }),
  ],
  [
    8,
    onBillboard(function writeStore(state, eid, { fields }) {
      const [name, good] = state.oneOf(Object.entries(fieldsOf(optionsFor(state))));
      const bad =
        { frame: 12345, facing: 9, mode: 200, layers: 0 }[name] ??
        state.oneOf([Number.NaN, Infinity, -Infinity]);
      fields[name] = columnsOf(state)[name][eid] = state.chance(0.3) ? bad : good;
      touch(state.world, eid);
    }),
  ],
  [
    4,
    onBillboard(({ world, stores, chance }, eid) =>
      (chance(0.5) ? addComponent : removeComponent)(world, eid, stores.Static),
    ),
  ],
  [
    3,
    onBillboard(function fade({ world, random }, eid, entry) {
      const options = { from: random(), to: random(), duration: random(0.1, 2) };
      addFade(world, eid, options);
      entry.fade = { ...options, elapsed: 0 };
      entry.fields.opacity = options.from;
    }),
  ],
  [
    3,
    onBillboard(function makeMistake(state, eid) {
      const options = optionsFor(state);
      const [name, good] = state.oneOf(Object.entries(options).filter(([option]) => option in COLUMNS));
      const bad = state.oneOf([Number.NaN, Infinity, null, 'one']);
      const mistake = { [name]: Array.isArray(good) ? [...good.slice(1), bad] : bad };
      expect(() => addBillboard(state.world, eid, { ...options, ...mistake })).toThrow(new RegExp(name, 'i'));
    }),
  ],
  [
    4,
    function changeImage(state) {
      const { world, images, below, chance } = state;
      const key = `image ${below(12)}`;
      const id = images.get(key);
      expect(findImage(world, key)).toBe(id);
      if (id === undefined)
        images.set(key, addImage(world, pixels(state), { key, filter: chance(0.5) ? 'nearest' : 'linear' }));
      else if (chance(0.7)) replaceImage(world, id, pixels(state));
      else if (images.delete(key)) removeImage(world, id);
    },
  ],
  [
    1,
    function changeSheet(state) {
      const { world, sheets, below, chance } = state;
      const url = `sheet-${below(3)}.json`;
      sheets.get(url)?.destroy();
      if (sheets.delete(url)) return;
      const image = pixels(state, 8, 4);
      const description = {
        frames: { a: entry(0, 0, 4, 4), b: entry(4, 0, 3, 2) },
        meta: { image: 'sheet.png' },
      };
      sheets.set(
        url,
        chance(0.5)
          ? addSheet(world, url, { description, image })
          : addSheet(world, url, { image }, { grid: { columns: 4, rows: 2 } }),
      );
    },
  ],
];
