import { addMarker, createFadeSystem, createFlipbookSystem, type Hit, pick } from 'bitecs-billboards';
import { type SpeciesId, setSpecies } from 'bitecs-billboards/impostors';
import { createParticles } from '../effects/particles.ts';
import { daylight } from '../scenery/daylight.ts';
import { HILLS, isBehindHill, MEADOW, surfaceAt } from '../scenery/land.ts';
import { createScenery } from '../scenery/scenery.ts';
import { createSunControls } from '../scenery/sun-controls.ts';
import { createWind } from '../scenery/wind.ts';
import { onHover, onTap } from '../stage/input.ts';
import { createJobs } from '../stage/jobs.ts';
import { Layer } from '../stage/layers.ts';
import { createRig } from '../stage/rig.ts';
import { runLoop } from '../stage/run-loop.ts';
import { createStage } from '../stage/stage.ts';
import { bakeTrees } from '../trees/species.ts';
import { createHerd } from './herd.ts';
import { createWoods, type Woods } from './woods.ts';

/** Metres. */
const REACH = 60;

const stage = createStage(40_000);
const { world, canvas, clock, gui, report, reportCost, RenderSystem } = stage;
const rig = createRig(stage, {
  mode: 'walk',
  ...MEADOW,
  pitch: -0.08,
  sight: stage.fine ? 600 : 420,
  groundAt: surfaceAt,
});
const scenery = createScenery(stage, rig, {
  land: HILLS,
  light: daylight(170, 30),
  focus: 7.5,
  shadowDistance: () => (stage.fine ? 150 : 70),
});
const FadeSystem = createFadeSystem(world, stage.timing);
const FlipbookSystem = createFlipbookSystem(world, stage.timing);
const particles = createParticles(stage);
const herd = createHerd(stage, rig);
const score = { toadstools: 0, trees: 0 };
let woods: Woods | undefined;

createJobs(stage)(async (job) => {
  const species: SpeciesId[] = [];
  await bakeTrees(stage, species, job);
  // A software driver can draw few meshes, so only the very nearest trees get one.
  if (!stage.fine) for (const id of species) setSpecies(world, id, { meshPixels: 300 });
  woods = createWoods(stage, rig, species);
});

function targetAt(x: number, y: number): Hit | undefined {
  const hit = pick(world, x, y, { layers: Layer.trees | Layer.bodies | Layer.tags | Layer.bars });
  return hit && hit.distance < REACH && !isBehindHill(rig.eye, hit.point) ? hit : undefined;
}

function strike({ eid, point, distance }: Hit): void {
  const toadstool = herd.ownerOf(eid);
  const wasLast = toadstool ? herd.strike(toadstool) : !!woods?.chop(eid);
  score[toadstool ? 'toadstools' : 'trees'] += +wasLast;
  const [where, size] = [Array.from(point), 1 + distance / 25];
  for (let nth = 0; nth < 40; nth++) particles.spark(where, 6 * size, -9, size * 1.5);
  // Dust would hide how a toadstool flashes and dissolves.
  if (toadstool) return;
  for (let nth = 0; nth < (wasLast ? 14 : 3); nth++)
    addMarker(world, particles.puff(where, [0.95, 0.92, 0.86], size, 1.8), { depthOffset: size });
}

onHover(canvas, (x, y) => !!targetAt(x, y));
onTap(canvas, (x, y) => {
  const hit = targetAt(x, y);
  if (hit) strike(hit);
});
gui.add(clock, 'speed', 0, 3, 0.1).name('Speed');
const blow = createWind(stage);
const moveSun = createSunControls(stage, scenery);

runLoop(stage, {
  update() {
    rig.update();
    scenery.update();
    moveSun();
    blow();
    FadeSystem(world);
    FlipbookSystem(world);
    woods?.update(clock.delta);
    herd.update(woods ? clock.delta : 0);
    particles.update(clock.delta);
  },
  draw() {
    scenery.drawShadows();
    scenery.draw();
    RenderSystem(world, { fog: scenery.fog() });
    report('Chased off', score.toadstools);
    report('Felled', score.trees);
    reportCost('Trees loaded', woods?.trees.size ?? 0);
  },
});
