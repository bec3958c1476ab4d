import { hasComponent, removeComponent } from 'bitecs';
import {
  addAttachment,
  addDeclutter,
  addDirectional,
  addDirections,
  addFlipbook,
  addLabel,
  addLight,
  addMarker,
  addMaterial,
  addSoftness,
  addStretch,
  addVisibleRange,
  getAttachmentStores,
  getDeclutterStores,
  getDirectionalStores,
  getFlipbookStores,
  getLabelStores,
  getLightStores,
  getMarkerStores,
  getMaterialStores,
  getSoftnessStores,
  getStretchStores,
  getVisibleRangeStores,
  type Playback,
  setWind,
  touch,
} from 'bitecs-billboards';
import {
  addImpostor,
  addSpecies,
  refreshSpecies,
  removeSpecies,
  setSpecies,
  setSunlight,
  setupImpostors,
} from 'bitecs-billboards/impostors';
import { onBillboard } from './core-calls.ts';
import { framesOf, type State } from './state.ts';

export const MODEL = {
  meshes: [{ positions: [-2, 0, 0, 2, 0, 0, 0, 5, 0, 0, 0, -2, 0, 0, 2, 0, 5, 0], color: [0.2, 0.8, 0.3] }],
};

const featureStores = ({ world }: State) => [
  getAttachmentStores(world).Attachment,
  getDeclutterStores(world).Declutter,
  getDirectionalStores(world).Directional,
  getFlipbookStores(world).Flipbook,
  getLabelStores(world).Label,
  getLightStores(world).Light,
  getMarkerStores(world).Marker,
  getMaterialStores(world).Material,
  getSoftnessStores(world).Softness,
  getStretchStores(world).Stretch,
  getVisibleRangeStores(world).VisibleRange,
  setupImpostors(world).Impostor,
];

const someFrames = (state: State, length: number) =>
  Array.from({ length }, () => state.oneOf(framesOf(state)));

const ADD_FEATURE: ((state: State, eid: number) => void)[] = [
  ({ world, random }, eid) => addLight(world, eid, { range: random(1, 30) }),
  ({ world, random }, eid) => {
    setWind(world, { strength: random(0, 0.5), time: random(0, 9) });
    addMaterial(world, eid, {
      lit: random() < 0.5,
      sway: random(),
      overlay: [1, 1, 1, random()],
    });
  },
  ({ world, random }, eid) => addSoftness(world, eid, { distance: random(0.1, 3) }),
  ({ world, random, some }, eid) => addStretch(world, eid, { velocity: some(3, 9), seconds: random() }),
  ({ world, random }, eid) =>
    addVisibleRange(world, eid, { near: random(0, 20), far: random(20, 200), fade: random(0, 9) }),
  ({ world, below }, eid) => addDeclutter(world, eid, { priority: below(3), padding: below(9) }),
  ({ world, random }, eid) => addDirectional(world, eid, { heading: random(-9, 9) }),
  ({ world, below, oneOf }, eid) =>
    addLabel(world, eid, {
      text: oneOf(['', 'a\nb', `${below(1e6)}`]),
      unitsPerPixel: oneOf([undefined, 0.1]),
    }),
  ({ world, chance, some, random }, eid) =>
    addMarker(world, eid, {
      inPixels: chance(0.5),
      snap: chance(0.5),
      onTop: chance(0.2),
      pixelOffset: some(2, 4),
      depthOffset: random(),
    }),
  ({ world, clips, oneOf, below, random }, eid) =>
    clips.size > 0 &&
    addFlipbook(world, eid, {
      clip: oneOf(clips.values()),
      playback: below(3) as Playback,
      speed: random(-2, 2),
    }),
  ({ world, species, oneOf, chance }, eid) =>
    species.size > 0 && addImpostor(world, eid, { species: oneOf(species.values()), static: chance(0.5) }),
  ({ world, billboards, cameras, oneOf, some, chance }, eid) => {
    // A parent with a lower id can't close a cycle.
    const parent = oneOf([...cameras.keys(), ...[...billboards.keys()].filter((other) => other < eid)]);
    addAttachment(world, eid, {
      parent,
      offset: some(3, 9),
      turns: chance(0.5),
      fadeWithParent: chance(0.8),
    });
  },
];

/** Each with its weight. */
export const FEATURE_CALLS: [number, (state: State) => unknown][] = [
  [
    14,
    onBillboard(function addFeature(state, eid, entry) {
      if (entry.spoiled) for (const store of featureStores(state)) removeComponent(state.world, eid, store);
      Object.assign(entry, { plain: false, spoiled: false });
      state.oneOf(ADD_FEATURE)(state, eid);
    }),
  ],
  [
    6,
    function removeOrSpoilFeature(state) {
      const { world, billboards, oneOf, chance } = state;
      const eid = oneOf([...billboards.keys()].filter((each) => !billboards.get(each)!.plain));
      for (const store of eid ? featureStores(state) : []) {
        if (!hasComponent(world, eid, store)) continue;
        const floats = Object.values(store).filter(
          (column) => column instanceof Float32Array || column instanceof Float64Array,
        );
        if (chance(0.5) || floats.length === 0) removeComponent(world, eid, store);
        else oneOf(floats)[eid] = oneOf([Number.NaN, Infinity, -Infinity, -1, 0]);
        billboards.get(eid)!.spoiled = true;
        touch(world, eid);
      }
    },
  ],
  [1, (state) => addDirections(state.world, [...new Set(someFrames(state, 4))])],
  [1, ({ world, some }) => setSunlight(world, { direction: some(3, 1) })],
  [
    2,
    function changeSpecies({ world, species, bake, below, chance, oneOf }) {
      const key = `species ${below(3)}`;
      const id = species.get(key);
      const options = {
        model: MODEL,
        meshPixels: oneOf([0, 6, Infinity]),
        ...(bake && { bake, dynamic: chance(0.5) }),
      };
      if (id === undefined) species.set(key, addSpecies(world, { key, ...options }));
      else if (chance(0.4)) setSpecies(world, id, options);
      else if (chance(0.5)) refreshSpecies(world, id);
      else if (species.delete(key)) removeSpecies(world, id);
    },
  ],
];
