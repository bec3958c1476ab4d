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
import { addSunControls } from '../scenery/sun-controls.ts';
import { createJobs, type Job } from '../stage/jobs.ts';
import { createRig } from '../stage/rig.ts';
import { runLoop } from '../stage/run-loop.ts';
import { createStage } from '../stage/stage.ts';
import { plantFlat, plantImpostors } from '../trees/plant.ts';
import { createPlanter } from '../trees/planter.ts';
import { bakeTrees } from '../trees/species.ts';
import { FADES, fadeTrees } from './fader.ts';
import { createMeshBudget } from './mesh-budget.ts';

const COUNTS = [0, 1000, 10_000, 30_000, 100_000, 300_000, 1_000_000];
const VIEWS = {
  orbit: { x: 0, z: 0, yaw: 0.3, pitch: 0.13, distance: 165 },
  walk: { ...MEADOW, pitch: -0.12, distance: 165 },
};
/** Leaning, so that the modes that use a billboard's own axis differ from the others. */
const AXIS = [0.2, 1, 0];

const stage = createStage(1_000_100);
const { world, gui, clock, report, RenderSystem } = stage;
const rig = createRig(stage, { ...VIEWS.orbit, lift: 27, maxDistance: 2500, groundAt: surfaceAt });
const scenery = createScenery(stage, rig, { land: HILLS, light: daylight(-135, 27), focus: 6 });
const FadeSystem = createFadeSystem(world, stage.timing);
const startJob = createJobs(stage);
const planter = createPlanter(world);
const frames = addTreeImages(world);
const species: SpeciesId[] = [];
const meshPixels = createMeshBudget(stage);

const settings = {
  count: 10_000,
  drawAs: 'flat',
  facing: Facing.AxisY as Facing,
  blend: Blend.Alpha as Blend,
};
const planted = { flat: true, look: '' };

/** Brings the forest into line with the settings, from wherever the last job stopped. */
async function tend(job: Job): Promise<void> {
  const { count, drawAs, facing, blend } = settings;
  const flat = drawAs === 'flat';
  const look = flat ? { facing, blend, axis: facing === Facing.Axis ? AXIS : [0, 1, 0] } : { blend };
  const plant = flat ? plantFlat(world, frames, look) : plantImpostors(world, species, look);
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

const counts = Object.fromEntries(COUNTS.map((count) => [count.toLocaleString('en'), count]));
const { None, ...facings } = Facing;
const forest = gui.addFolder('Forest').onChange(() => startJob(tend));
forest.add(settings, 'count', counts).name('Trees');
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
    settings.blend = drawAs === 'flat' ? Blend.Alpha : Blend.Cutout;
    blend.updateDisplay();
  });
const facing = forest.add(settings, 'facing', { 'None (billboarding off)': None, ...facings }).name('Facing');
const blend = forest.add(settings, 'blend', Blend).name('Blend');
gui
  .addFolder('View')
  .add(rig, 'mode', { Orbit: 'orbit', Walk: 'walk' })
  .name('Camera')
  .onChange(() => Object.assign(rig, VIEWS[rig.mode]));
addSunControls(stage, scenery);
const fader = gui.addFolder('Fader');
for (const [name, fade] of Object.entries(FADES)) {
  fader.add({ [name]: () => fadeTrees(stage, rig, planter.trees, fade) }, name);
}

if (!stage.fine) setupImpostors(world, { refreshBudget: 2 });
startJob(tend);
runLoop(stage, {
  update() {
    rig.sight = 560 + rig.distance * 2.6;
    rig.update();
    FadeSystem(world);
    report('Trees', planter.trees.length);
    if (settings.drawAs === 'mesh' && !clock.busy && !planted.flat) {
      const pixels = meshPixels();
      for (const id of species) setSpecies(world, id, { meshPixels: pixels });
    }
  },
  draw() {
    scenery.draw();
    RenderSystem(world, { fog: scenery.fog() });

    if (species.length > 0) report('Meshes', getImpostorStatistics(world).meshes);
  },
});
