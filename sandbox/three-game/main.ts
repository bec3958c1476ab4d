import { addEntity, createWorld } from 'bitecs';
import {
  addMaterial,
  createFlipbookSystem,
  removeBillboards,
  setupBillboards,
  setWind,
} from 'bitecs-billboards';
import { addImpostor, addSpecies, bakeModel } from 'bitecs-billboards/impostors';
import { joinThree, modelFromThree } from 'bitecs-billboards/three';
import {
  AgXToneMapping,
  HalfFloatType,
  PerspectiveCamera,
  Scene,
  Timer,
  Vector2,
  WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { createControls } from '../stage/controls.ts';
import { createPage } from '../stage/page.ts';
import { addDaylight } from './daylight.ts';
import { createGround, EXTENT, heightAt, onGround } from './ground.ts';
import { createLake } from './lake.ts';
import { plantForest, plantGrass } from './plants.ts';
import { addTorch } from './torch.ts';
import { createTree } from './tree.ts';
import { addTwins } from './twins.ts';
import { addWalker } from './walker.ts';

const LAP_SECONDS = 20;

const page = createPage();
const { canvas, fine } = page;
const settings = { trees: fine ? 50_000 : 5000, sunHeight: 24, sunBearing: 135, speed: 1, lap: 0 };

// The game, as it would be without billboards.
const renderer = new WebGLRenderer({ canvas });
renderer.toneMapping = AgXToneMapping;
renderer.toneMappingExposure = 0.5;
renderer.shadowMap.enabled = true;

const scene = new Scene();
const { sun, moveSun } = addDaylight(scene, fine ? 2048 : 1024);
const lake = createLake(fine ? 1024 : 256);
scene.add(createGround(), lake);

const camera = new PerspectiveCamera(45, 1, 0.5, EXTENT * 3);
camera.position.set(...onGround(21, 2.5, 3.6));
const orbit = new OrbitControls(camera, canvas);
orbit.target.set(...onGround(3, 0, 3.2));
orbit.maxDistance = 400;

const target = new WebGLRenderTarget(1, 1, { type: HalfFloatType, samples: fine ? 4 : 0 });
const composer = new EffectComposer(renderer, target);
const bloom = new UnrealBloomPass(new Vector2(), 0.12, 0.3, 8);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(bloom);
composer.addPass(new OutputPass());

// The billboards. From here on, rendering the scene draws them too.
const world = createWorld();
setupBillboards(world, { capacity: 80_000 });
const billboards = joinThree(world, { renderer, scene, softParticles: true });

const tree = createTree();
const model = modelFromThree(tree);
const bake = await bakeModel(billboards.regl, model, {
  ...(fine ? { size: 2048 } : { size: 1024, grid: 8 }),
  onProgress: (share) => page.showProgress('Baking the tree', share),
});
page.showProgress();
// With its model, a species turns into the mesh when you come near. The twin must stay an impostor.
const species = addSpecies(world, { key: 'tree', bake, model });
addTwins(world, scene, tree, addSpecies(world, { key: 'twin', bake }));

const shadeTree = addEntity(world);
addImpostor(world, shadeTree, { species, position: onGround(18, -14), color: [1.45, 0.8, 0.6] });
addMaterial(world, shadeTree, { castShadow: true, sway: 0.1 });
let forest = plantForest(world, species, settings.trees);
plantGrass(world, fine ? 24_000 : 4000);
const moveWalker = addWalker(world);
const burnTorch = addTorch(world, scene);

const timer = new Timer();
timer.connect(document);
const FlipbookSystem = createFlipbookSystem(world, { delta: () => timer.getDelta() });

function fitCanvas(): void {
  const [width, height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
  const ratio = fine ? Math.min(devicePixelRatio, 2) : 1;
  if (canvas.width === Math.floor(width * ratio) && canvas.height === Math.floor(height * ratio)) return;
  renderer.setDrawingBufferSize(width, height, ratio);
  composer.setSize(canvas.width, canvas.height);
  camera.aspect = width / height;
  camera.updateProjectionMatrix();
}

renderer.setAnimationLoop(() => {
  timer.setTimescale(settings.speed).update();
  const time = timer.getElapsed();
  fitCanvas();
  orbit.update();
  const { x, y, z } = camera.position;
  camera.position.y = Math.max(y, heightAt(x, z) + 1, 1);
  moveSun(settings.sunHeight, settings.sunBearing);
  lake.material.uniforms.sunDirection.value = sun.position;
  lake.material.uniforms.time.value = time / 3;

  settings.lap = (settings.lap + timer.getDelta() / LAP_SECONDS) % 1;
  moveWalker(settings.lap);
  burnTorch(time);
  setWind(world, { direction: [-2, 0, -1], strength: 0.35, time });
  FlipbookSystem(world);
  composer.render();

  canvas.ariaBusy = 'false';
  page.report('Trees', forest.length);
  page.reportCost('Billboard draws', billboards.statistics.draws);
});

page.showHint({ mouse: 'Drag to orbit, and scroll to zoom.', touch: 'Drag to orbit, and pinch to zoom.' });
const gui = createControls(page);
gui
  .add(settings, 'trees', { '0': 0, '5,000': 5000, '50,000': 50_000 })
  .name('Trees')
  .onChange((count: number) => {
    removeBillboards(world, forest);
    forest = plantForest(world, species, count);
  });
gui.add(settings, 'sunHeight', 1, 89, 1).name('Sun height');
gui.add(settings, 'sunBearing', 0, 360, 1).name('Sun bearing');
gui.add(sun, 'castShadow').name('Shadows');
gui.add(bloom, 'enabled').name('Bloom');
gui.add(settings, 'speed', 0, 3, 0.1).name('Speed');
gui.add(settings, 'lap', 0, 1, 0.01).name('Walk').listen();
