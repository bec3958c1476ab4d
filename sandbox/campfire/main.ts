import { addEntity } from 'bitecs';
import {
  addBillboard,
  addFlipbook,
  addLight,
  addSoftness,
  Blend,
  createFlipbookSystem,
  Facing,
} from 'bitecs-billboards';
import { addFlameClip, addSpotImage } from '../art/fire.ts';
import { createRandom, noise, TURN } from '../art/numbers.ts';
import { createParticles } from '../effects/particles.ts';
import { daylight } from '../scenery/daylight.ts';
import { addGlade } from '../scenery/glade.ts';
import { createClearing } from '../scenery/land.ts';
import { createScenery } from '../scenery/scenery.ts';
import { createWind } from '../scenery/wind.ts';
import { onTap } from '../stage/input.ts';
import { createRig } from '../stage/rig.ts';
import { runLoop } from '../stage/run-loop.ts';
import { createStage } from '../stage/stage.ts';
import { shapeCamp } from './camp.ts';
import { addCampers } from './campers.ts';

const SECONDS_TO_DIE = 8;
/** Metres a second, at which smoke drifts in a wind of 1. */
const DRIFT = 0.4;
const SPARKS_PER_STIR = 80;

const stage = createStage(5000);
const { world, regl, canvas, clock, gui, stores, RenderSystem } = stage;
const rig = createRig(stage, { lift: 1.55, pitch: 0.02, distance: 6.4, maxDistance: 14, sight: 130 });
const scenery = createScenery(stage, rig, {
  land: createClearing(3),
  light: daylight(-161, -17),
  focus: 10,
  props: shapeCamp(),
  shadowDistance: () => 40,
});
addGlade(world, { grassFrom: 2.6, treesFrom: 27 });
addCampers(world);
const FlipbookSystem = createFlipbookSystem(world, stage.timing);
const particles = createParticles(stage);
const random = createRandom(1);
const settings = { flames: 1, smoke: 5, sparks: 30, soft: true, isDying: false };
particles.wind = DRIFT;

const clip = addFlameClip(world);
const flames = Array.from({ length: 7 }, (_, nth) => {
  const [flame, out, height] = [addEntity(world), nth ? 0.34 : 0, nth ? random(1.1, 1.7) : 2.5];
  addBillboard(world, flame, {
    position: [Math.sin((nth / 6) * TURN) * out, 0.06, Math.cos((nth / 6) * TURN) * out],
    size: [height * 0.48, height],
    pivot: [0.5, 0.05],
    facing: Facing.AxisY,
    blend: Blend.Brighten,
    opacity: 0.5,
    // Over the smoke that rises through them.
    sortBias: 1,
  });
  addFlipbook(world, flame, { clip, offset: random(), speed: random(0.8, 1.2) });
  addSoftness(world, flame, { distance: 0.15 });
  return flame;
});
const glow = addEntity(world);
addBillboard(world, glow, {
  position: [0, 0.7, 0],
  frame: addSpotImage(world),
  size: 4.5,
  color: [1, 0.42, 0.1],
  blend: Blend.Brighten,
});
addSoftness(world, glow, { distance: 2 });
// One light for the camp, and a dim one that reaches the trees.
const [nearLight, farLight] = [addEntity(world), addEntity(world)];
addLight(world, nearLight, { position: [0, 1.1, 0], color: [1, 0.62, 0.3], range: 9 });
addLight(world, farLight, { position: [0, 2, 0], color: [1, 0.5, 0.2], range: 45 });

const inFire = (y: number): number[] => [random(-0.25, 0.25), y, random(-0.25, 0.25)];

function burn(seconds: number): void {
  const due = (perSecond: number): number => Math.floor(perSecond * settings.flames * seconds + random());
  for (let left = due(settings.sparks); left > 0; left--) particles.spark(inFire(random(0.3, 1)), 1.6, 1.4);
  for (let left = due(settings.smoke); left > 0; left--)
    particles.puff(inFire(random(0.5, 1.4)), [0.6, 0.62, 0.72], 0.9, 6);
  // Not toward the opening view, where they would veil the fire.
  for (let left = due(settings.smoke); left > 0; left--)
    particles.wisp(inFire(0.1), [0.72, 0.76, 0.78], random(0.17, 0.83) * TURN);
  particles.update(seconds);
}
for (let tick = 0; tick < 60; tick++) burn(0.1);

const flameSlider = gui.add(settings, 'flames', 0, 1.6, 0.05).name('Flames').decimals(2);
flameSlider.onChange(() => {
  settings.isDying = false;
});
function letDie(): void {
  settings.isDying = true;
}
onTap(canvas, () => {
  flameSlider.setValue(Math.max(settings.flames, 1));
  settings.isDying = false;
  for (let nth = 0; nth < SPARKS_PER_STIR; nth++) particles.spark(inFire(0.4), random(2, 5), 0.5);
});
gui.add({ letDie }, 'letDie').name('Let it die down');
gui.add(settings, 'smoke', 0, 20, 1).name('Smoke');
gui.add(settings, 'sparks', 0, 500, 1).name('Sparks');
const blow = createWind(stage);
gui.add(settings, 'soft').name('Soft particles');
gui.add(clock, 'speed', 0, 3, 0.1).name('Speed');

// Soft particles read the scene's depth, and the canvas's own can't be read. So the surfaces are drawn twice.
const sceneDepth = regl.texture({ shape: [1, 1], format: 'depth', type: 'uint32' });
const depthPass = regl.framebuffer({ shape: [1, 1], depth: sceneDepth as never });
const inDepthPass = regl({ framebuffer: depthPass });

runLoop(stage, {
  update() {
    rig.update();
    scenery.update();
    if (settings.isDying) {
      settings.flames = Math.max(settings.flames - clock.delta / SECONDS_TO_DIE, 0);
      flameSlider.updateDisplay();
    }
    particles.wind = blow() * DRIFT;
    burn(clock.delta);
    FlipbookSystem(world);
    const flicker = settings.flames * (0.8 + 0.4 * noise(clock.time * 8, 0));
    addLight(world, nearLight, { intensity: flicker * 1.35 });
    addLight(world, farLight, { intensity: flicker * 0.45 });
    stores.Billboard.opacity[glow] = flicker * 0.4;
    for (const flame of flames) addBillboard(world, flame, { scale: settings.flames });
  },
  draw() {
    if (settings.soft) {
      depthPass.resize(canvas.width, canvas.height);
      inDepthPass(() => {
        regl.clear({ depth: 1 });
        scenery.drawDepth();
      });
    }
    scenery.drawShadows();
    scenery.draw();
    RenderSystem(world, { fog: scenery.fog(), sceneDepth: settings.soft ? sceneDepth : undefined });
  },
});
