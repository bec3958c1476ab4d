import type { World } from 'bitecs';
import {
  addAttachment,
  addDeclutter,
  addDirectional,
  addDirections,
  addFade,
  addLabel,
  addMarker,
  addMaterial,
  addSoftness,
  addStretch,
  addVisibleRange,
  createFadeSystem,
  getLabelStores,
  getMaterialStores,
  setWind,
} from 'bitecs-billboards';
import type { Enter } from '../race.ts';
import { createGame } from './billboards.ts';

const ENDLESS_FADE = { to: 0.2, pingPong: true };

const addName = (world: World, eid: number): void => addLabel(world, eid, { text: `Unit ${eid % 1000}` });

const FEATURES = {
  marker: (world, eid) => addMarker(world, eid, { inPixels: true, pixelOffset: [0, 2], depthOffset: 1 }),
  'marker in world units': (world, eid) => addMarker(world, eid, { offset: [0, 1], depthOffset: 1 }),
  'visible range': (world, eid) => addVisibleRange(world, eid, { far: 450, fade: 50 }),
  'short range': (world, eid) => addVisibleRange(world, eid, { far: 200, fade: 50 }),
  'marker with a short range'(world, eid) {
    addMarker(world, eid, { inPixels: true });
    addVisibleRange(world, eid, { far: 200, fade: 50 });
  },
  material: (world, eid) =>
    addMaterial(world, eid, { lit: true, sway: 1, overlay: [1, 1, 1, eid % 16 ? 0 : 0.5] }),
  'emissive material': (world, eid) => addMaterial(world, eid, { emissive: [0.2, 0.1, 0] }),
  'unused materials': (world) => void getMaterialStores(world),
  softness: (world, eid) => addSoftness(world, eid),
  stretch: (world, eid) => addStretch(world, eid, { velocity: [3, eid % 9, 1] }),
  directional: (world, eid) => addDirectional(world, eid, { heading: eid }),
  label: addName,
  'decluttered label'(world, eid, index) {
    addName(world, eid);
    addDeclutter(world, eid, { priority: index % 4, padding: 2 });
  },
  // Every second billboard follows the one before.
  attachment(world, eid, index) {
    if (index % 2) addAttachment(world, eid, { parent: eid - 1, offset: [0, 1, 0] });
  },
  fade: (world, eid) => addFade(world, eid, ENDLESS_FADE),
  'fade on a hundredth'(world, eid, index) {
    if (index % 100 === 0) addFade(world, eid, ENDLESS_FADE);
  },
} satisfies Record<string, (world: World, eid: number, index: number) => void>;

export type FeatureName = keyof typeof FEATURES;

/** The usual frame, with one feature on every billboard. */
export const withFeature =
  (name: FeatureName): Enter =>
  (canvas, scene) => {
    const { world, ids, frames, drawFrame } = createGame(canvas, scene);
    if (name === 'directional')
      addDirections(
        world,
        Array.from({ length: 8 }, () => frames[0]),
      );
    ids.forEach((eid, index) => FEATURES[name](world, eid, index));
    if (name === 'material') {
      let time = 0;
      return () => {
        setWind(world, { strength: 0.2, time: (time += 1 / 60) });
        drawFrame();
      };
    }
    if (!name.startsWith('fade')) return drawFrame;
    const FadeSystem = createFadeSystem(world, { delta: () => 1 / 60 });
    return () => {
      FadeSystem(world);
      drawFrame();
    };
  };

/** The same without the drawing. */
export const tickWithFeature =
  (name: FeatureName): Enter =>
  (canvas, scene) => {
    const { world, ids, tick } = createGame(canvas, scene);
    ids.forEach((eid, index) => FEATURES[name](world, eid, index));
    return tick;
  };

/** Labels that all differ, of which this many get a new text in every frame. */
export const changingLabels =
  (changes: number): Enter =>
  (canvas, scene) => {
    const { world, ids, drawFrame } = createGame(canvas, scene);
    for (const eid of ids) addLabel(world, eid, { text: `Unit ${eid}` });
    const { text } = getLabelStores(world).Label;
    let score = 0;
    return () => {
      for (let count = 0; count < changes; count++) text[ids[score % ids.length]] = `Score ${score++}`;
      drawFrame();
    };
  };
