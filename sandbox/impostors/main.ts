import { type BakeFiles, bakeModel, getImpostorStatistics, saveBake } from 'bitecs-billboards/impostors';
import { growTree, TREE_NAMES } from '../art/tree-models.ts';
import { daylight } from '../scenery/daylight.ts';
import { createClearing } from '../scenery/land.ts';
import { createScenery } from '../scenery/scenery.ts';
import { createSunControls } from '../scenery/sun-controls.ts';
import { createJobs, type Job } from '../stage/jobs.ts';
import { createRig } from '../stage/rig.ts';
import { runLoop } from '../stage/run-loop.ts';
import { createStage } from '../stage/stage.ts';
import { download, onFiles } from './files.ts';
import { createLineUp, RADIUS } from './line-up.ts';
import { type NamedModel, openModel } from './open-model.ts';

const stage = createStage(64);
const { world, regl, clock, gui, report, reportCost, showMessage, RenderSystem } = stage;
const lineUp = createLineUp(stage);
const rig = createRig(stage, {
  cameras: lineUp.cameras,
  lift: RADIUS,
  pitch: 0.04,
  fov: 0.4,
  distance: RADIUS * 5.2,
  maxDistance: 120,
  sight: 500,
});
const scenery = createScenery(stage, rig, {
  land: createClearing(0.01),
  light: daylight(-140, 35),
  focus: 9,
  shadowDistance: () => 50,
});
const startJob = createJobs(stage);
const atlas = stage.panel.appendChild(document.querySelector('#atlas') as HTMLElement);
const settings = { name: 'Oak' };
const layout = { ...(stage.fine ? { grid: 12, size: 2048 } : { grid: 8, size: 1024 }), sphere: false };
/** The visitor's models, by name. */
const opened = new Map<string, NamedModel>();
/** The last model that was chosen and could be read. It may still be on its way. */
let chosen = Promise.resolve<NamedModel | undefined>(undefined);
let shown: { source: NamedModel; layout: string; files: BakeFiles } | undefined;
let turn = 0;

function choose(loading: Promise<NamedModel>): void {
  const before = chosen;
  chosen = loading.catch((error: Error) => {
    showMessage(error.message);
    return before;
  });
  startJob(bakeChosen);
}

/** Until it succeeds, the last model stays. */
async function bakeChosen({ show, signal }: Job): Promise<void> {
  show('Reading the model', 0);
  const source = await chosen;
  signal.throwIfAborted();
  if (!source || (source === shown?.source && JSON.stringify(layout) === shown.layout)) return;
  const { name, model } = source;
  settings.name = name;
  modelChoice.options([...TREE_NAMES, ...opened.keys()]);
  const onProgress = (fraction: number): void => show(`Baking ${name}`, fraction);
  const bake = await bakeModel(regl, model, { ...layout, onProgress, signal });
  const files = await saveBake(bake);
  signal.throwIfAborted();
  rig.lift = lineUp.show(model, bake);
  shown = { source, layout: JSON.stringify(layout), files };
  showAtlas(files.png);
  report('Model', name);
  report('Views', layout.grid ** 2);
}

function showAtlas(png: Blob): void {
  const [link, image] = [atlas.querySelector('a'), atlas.querySelector('img')] as [
    HTMLAnchorElement,
    HTMLImageElement,
  ];
  URL.revokeObjectURL(image.src);
  link.href = image.src = URL.createObjectURL(png);
  atlas.hidden = false;
}

const findModel = async (name: string): Promise<NamedModel> =>
  opened.get(name) ?? { name, model: await growTree(name) };

async function keepModel(files: File[]): Promise<NamedModel> {
  const source = await openModel(files);
  opened.set(source.name, source);
  return source;
}

const chooseFile = onFiles('.glb,.gltf,.bin,image/*', (files) => choose(files.then(keepModel)));
const modelChoice = gui.add(settings, 'name', TREE_NAMES).name('Model');
modelChoice.onChange((name: string) => choose(findModel(name)));
gui.add({ chooseFile }, 'chooseFile').name('Open a GLB or glTF…');
gui.add(clock, 'speed', 0, 3, 0.1).name('Speed');
const folder = gui.addFolder('Bake');
for (const control of [
  folder.add(layout, 'grid', [4, 6, 8, 12, 16]).name('Views a side'),
  folder.add(layout, 'size', [256, 512, 1024, 2048]).name('Pixels a side'),
  folder.add(layout, 'sphere').name('From below too'),
]) {
  control.onChange(() => startJob(bakeChosen));
}
const downloads = (['png', 'json'] as const).map((kind) => {
  const save = (): void =>
    shown && download(shown.source.name.replace(/(\.\w+)?$/, `.${kind}`), shown.files[kind]);
  return folder.add({ save }, 'save').name(`Download the ${kind.toUpperCase()}`);
});
const moveSun = createSunControls(stage, scenery);

choose(findModel(settings.name));
runLoop(stage, {
  update() {
    rig.update();
    scenery.update();
    moveSun();
    if (shown) turn += clock.delta * 0.25;
    lineUp.update(turn);
    // During a bake, they would give the one before.
    for (const button of downloads) button.enable(!!shown && !clock.busy);
  },
  draw() {
    scenery.drawShadows();
    lineUp.draw((camera) => {
      scenery.draw();
      RenderSystem(world, { camera, fog: scenery.fog() });
    });
    reportCost(
      'Textures',
      `${(getImpostorStatistics(world, { camera: stage.camera }).textureBytes / 1e6).toFixed(1)} MB`,
    );
  },
});
