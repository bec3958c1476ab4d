import { removeEntity, type World } from 'bitecs';
import {
  createBillboardSystem,
  createFadeSystem,
  createFlipbookSystem,
  getStores,
  removeBillboards,
  removeClip,
  removeImage,
} from 'bitecs-billboards';
import { type Bake, removeSpecies, setupImpostors } from 'bitecs-billboards/impostors';
import { compare } from './compare.ts';
import { CORE_CALLS, changeCamera } from './core-calls.ts';
import { FEATURE_CALLS } from './feature-calls.ts';
import { RESOURCE_CALLS } from './resource-calls.ts';
import { createState, type State } from './state.ts';

const SECONDS = 0.125;
const CALLS = [...CORE_CALLS, ...FEATURE_CALLS, ...RESOURCE_CALLS].flatMap(([weight, call]) =>
  Array.from({ length: weight }, () => call),
);

function advanceFades({ billboards }: State) {
  for (const entry of billboards.values()) {
    if (!entry.fade) continue;
    const { from, to, duration } = entry.fade;
    const share = Math.min((entry.fade.elapsed += SECONDS) / duration, 1);
    entry.fields.opacity = from + (to - from) * share;
    if (share > 1 - 1e-6) entry.fade = undefined;
  }
}

/** Makes seeded random calls on a world that is set up and empty, and checks every tick against a model. */
export function createSoak(world: World, seed: number, bake?: Bake) {
  const state = createState(world, getStores(world), seed, bake);
  const timing = { delta: () => SECONDS };
  const systems = [
    createFadeSystem(world, timing),
    createFlipbookSystem(world, timing),
    createBillboardSystem(world),
  ];
  const totals = { ticks: 0, ordered: 0, skipped: 0, hits: 0 };
  setupImpostors(world, { atlasSize: 256 });
  changeCamera(state);

  function tick() {
    for (const system of systems) system(world);
    advanceFades(state);
    compare(state, totals);
    totals.ticks++;
  }

  function run(ticks: number, afterTick = () => {}) {
    try {
      for (let done = 0; done < ticks; done++) {
        for (let calls = state.below(16); calls > 0; calls--) state.oneOf(CALLS)(state);
        tick();
        afterTick();
      }
    } catch (cause) {
      throw new Error(`Seed ${seed} failed after ${totals.ticks} ticks.`, { cause });
    }
  }

  /** Removes all but one camera. */
  function empty() {
    const { billboards, cameras, images, sheets, clips, species } = state;
    for (const camera of [...cameras.keys()].slice(1)) {
      removeEntity(world, camera);
      cameras.delete(camera);
    }
    removeBillboards(world, [...billboards.keys()]);
    for (const id of images.values()) removeImage(world, id);
    for (const sheet of sheets.values()) sheet.destroy();
    for (const id of clips.values()) removeClip(world, id);
    for (const id of species.values()) removeSpecies(world, id);
    for (const record of [billboards, images, sheets, clips, species]) record.clear();
    tick();
  }

  return { state, totals, run, empty };
}
