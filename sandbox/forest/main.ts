import { addBillboard, Blend, createFadeSystem, Facing } from 'bitecs-billboards';
import {
  getImpostorStatistics,
  type SpeciesId,
  setSpecies,
  setupImpostors,
} from 'bitecs-billboards/impostors';
import { addTreeImages } from '../art/trees.ts';
import { daylight } from '../scenery/daylight.ts';
import { HILLS, MEADOW, surfaceAt } from '../scenery/land.ts';
import { createScenery } from '../scenery/scenery.ts';
import { createSunControls } from '../scenery/sun-controls.ts';
import { createWind } from '../scenery/wind.ts';
import { addNote } from '../stage/controls.ts';
import { createJobs, type Job } from '../stage/jobs.ts';
import { createRig } from '../stage/rig.ts';
import { runLoop } from '../stage/run-loop.ts';
import { createStage } from '../stage/stage.ts';
import { plantFlat, plantImpostors } from '../trees/plant.ts';
import { createPlanter, type Plant } from '../trees/planter.ts';
import { bakeTrees } from '../trees/species.ts';
import { FACING_NOTES, faceTrees } from './facings.ts';
import { createFader, FADES } from './fader.ts';
import { createMeshBudget } from './mesh-budget.ts';

const COUNTS = [0, 1000, 10_000, 30_000, 100_000, 300_000, 1_000_000];
const LAKE = { x: 0, z: 0, lift: 27, pitch: 0.13, distance: 165 };
const VIEWS = { orbit: { ...LAKE, yaw: 0.3 }, walk: { ...MEADOW, pitch: -0.12, distance: 165 } };
/** Close above the island's trees, where the facings differ most. */
const ISLAND = { x: 14, z: -18, lift: 5, pitch: 0.95, distance: 45 };

const stage = createStage(1_000_100);
const { world, gui, clock, report, reportCost, RenderSystem } = stage;
const rig = createRig(stage, { ...VIEWS.orbit, maxDistance: 2500, groundAt: surfaceAt });
const scenery = createScenery(stage, rig, {
  land: HILLS,
  light: daylight(-110, 24),
  focus: 6,
  // In steps, since each distance needs a ShadowSystem of its own.
  shadowDistance: () => (rig.mode === 'walk' ? 160 : 2 ** Math.ceil(Math.log2(60 + rig.distance * 2.6))),
});
const FadeSystem = createFadeSystem(world, stage.timing);
const startJob = createJobs(stage);
const planter = createPlanter(world);
const fader = createFader(stage, planter.trees);
const frames = addTreeImages(world);
const species: SpeciesId[] = [];
const meshPixels = createMeshBudget(stage);

const settings = {
  count: 10_000,
  drawAs: 'flat',
  facing: Facing.AxisY as Facing,
  blend: 'usual' as Blend | 'usual',
};
const planted = { flat: true, look: '' };

/** Brings the forest into line with the settings, from wherever the last job stopped. */
async function tend(job: Job): Promise<void> {
  const { count, drawAs, facing } = settings;
  const flat = drawAs === 'flat';
  const usualBlend = flat ? Blend.Alpha : Blend.Cutout;
  const blend = settings.blend === 'usual' ? usualBlend : settings.blend;
  const look = flat ? { blend, ...faceTrees(facing) } : { blend };
  const plant: Plant = (saplings) => {
    const options = { ...look, opacity: fader.opacity };
    return (flat ? plantFlat(world, frames, options) : plantImpostors(world, species, options))(saplings);
  };
  if (!flat) await bakeTrees(stage, species, job);
  await planter.growTo(flat === planted.flat ? Math.min(count, planter.trees.length) : 0, plant, job);
  planted.flat = flat;
  for (const id of species) setSpecies(world, id, { dynamic: drawAs === 'dynamic', meshPixels: Infinity });

  if (planted.look !== JSON.stringify(look)) {
    planted.look = '';
    for (const [index, tree] of planter.trees.entries()) {
      addBillboard(world, tree, look);
      if (index % 1000 === 0) await job.step('Changing trees', index / planter.trees.length);
    }
    planted.look = JSON.stringify(look);
  }
  await planter.growTo(count, plant, job);
}

/** From the opening view, trees beyond the first 10,000 would be lost in the fog. */
function stepBackFor(count: number): void {
  const growth = Math.sqrt(Math.max(count / 10_000, 1));
  const pose = { ...LAKE, pitch: LAKE.pitch + Math.log(growth) / 8, distance: LAKE.distance * growth };
  if (rig.mode === 'orbit') rig.glideTo(pose);
}

function showFacing(facing: Facing): void {
  explainFacing(FACING_NOTES[facing]);
  if (rig.mode === 'orbit') rig.glideTo(ISLAND);
}

const blow = createWind(stage);
const counts = Object.fromEntries(COUNTS.map((count) => [count.toLocaleString('en'), count]));
const { None, ...facings } = Facing;
const forest = gui.addFolder('Forest').onChange(() => startJob(tend));
forest.add(settings, 'count', counts).name('Trees').onChange(stepBackFor);
forest
  .add(settings, 'drawAs', {
    'Flat images': 'flat',
    'Dynamic impostors': 'dynamic',
    'Baked impostors': 'baked',
    'Meshes nearby': 'mesh',
  })
  .name('Drawn as')
  .onChange((drawAs: string) => {
    facing.enable(drawAs === 'flat');
    explainFacing(drawAs === 'flat' ? '' : 'Impostors always face the camera.');
  });
const facing = forest.add(settings, 'facing', { 'None (billboarding off)': None, ...facings });
facing.name('Facing').onChange(showFacing);
const explainFacing = addNote(forest);
forest.add(settings, 'blend', { 'Usual for these trees': 'usual', ...Blend }).name('Blend');
const fades = gui.addFolder('Fader');
for (const [name, fade] of Object.entries(FADES)) fades.add({ [name]: () => fader.send(fade, rig) }, name);
gui
  .addFolder('View')
  .add(rig, 'mode', { Orbit: 'orbit', Walk: 'walk' })
  .name('Camera')
  .onChange(() => Object.assign(rig, VIEWS[rig.mode]));
const moveSun = createSunControls(stage, scenery);

if (!stage.fine) setupImpostors(world, { refreshBudget: 2 });
startJob(tend);
runLoop(stage, {
  update() {
    rig.sight = 560 + rig.distance * 2.6;
    rig.update();
    scenery.update();
    moveSun();
    blow();
    fader.update(clock.delta);
    FadeSystem(world);
    report('Trees', planter.trees.length);
    if (settings.drawAs === 'mesh' && !clock.busy && !planted.flat) {
      const pixels = meshPixels();
      for (const id of species) setSpecies(world, id, { meshPixels: pixels });
    }
  },
  draw() {
    scenery.drawShadows();
    scenery.draw();
    RenderSystem(world, { fog: scenery.fog() });

    if (species.length > 0) reportCost('Meshes', getImpostorStatistics(world).meshes);
  },
});
