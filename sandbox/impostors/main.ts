import {
  type BakeFiles,
  bakeModel,
  getImpostorStatistics,
  type Model,
  saveBake,
} from 'bitecs-billboards/impostors';
import { growTree, TREE_NAMES } from '../art/tree-models.ts';
import { daylight } from '../scenery/daylight.ts';
import { createClearing } from '../scenery/land.ts';
import { createScenery } from '../scenery/scenery.ts';
import { addSunControls } from '../scenery/sun-controls.ts';
import { createJobs } from '../stage/jobs.ts';
import { createRig } from '../stage/rig.ts';
import { runLoop } from '../stage/run-loop.ts';
import { createStage } from '../stage/stage.ts';
import { download, onFiles } from './files.ts';
import { createLineUp } from './line-up.ts';

interface Source {
  name: string;
  load: () => Promise<Model>;
}

const stage = createStage(64);
const { world, regl, clock, gui, report, RenderSystem } = stage;
const rig = createRig(stage, { lift: 4.6, pitch: -0.07, distance: 23, maxDistance: 120, sight: 500 });
const scenery = createScenery(stage, rig, {
  land: createClearing(0.01),
  light: daylight(-140, 35),
  focus: 9,
});
const lineUp = createLineUp(stage, rig);
const startJob = createJobs(stage);
const atlas = document.querySelector('#atlas') as HTMLElement;
const atlasImage = atlas.querySelector('img') as HTMLImageElement;
const settings = {
  tree: 'Oak',
  ...(stage.fine ? { grid: 12, size: 2048 } : { grid: 8, size: 1024 }),
  sphere: false,
};
let turn = 0;
let shown: (Source & BakeFiles) | undefined;

/** Until it succeeds, the last model stays. */
function bakeAndShow(source: Source): void {
  startJob(async ({ show, signal }) => {
    const { grid, size, sphere } = settings;
    const onProgress = (fraction: number): void => show(`Baking ${source.name}`, fraction);
    onProgress(0);
    const model = await source.load();
    const bake = await bakeModel(regl, model, { grid, size, sphere, onProgress, signal });
    const files = await saveBake(bake);
    lineUp.show(model, bake);
    shown = { ...source, ...files };
    URL.revokeObjectURL(atlasImage.src);
    atlasImage.src = URL.createObjectURL(files.png);
    atlas.hidden = false;
    report('Model', source.name);
    report('Views', grid * grid);
  });
}

function showTree(): void {
  const name = settings.tree;
  bakeAndShow({ name, load: () => growTree(name) });
}

const chooseFile = onFiles('.glb,.gltf,.bin,image/*', (files) => {
  const file = files.find(({ name }) => /\.gl(b|tf)$/i.test(name)) ?? files[0];
  bakeAndShow({
    name: file.name.replace(/\.\w+$/, ''),
    async load() {
      const { loadGltf } = await import('bitecs-billboards/gltf');
      return loadGltf(file, { files }).catch((cause: Error) => {
        throw new Error(`${file.name}: ${cause.message}`, { cause });
      });
    },
  });
});

const model = gui.addFolder('Model');
model.add(settings, 'tree', TREE_NAMES).name('Tree').onChange(showTree);
model.add({ chooseFile }, 'chooseFile').name('Open a GLB or glTF…');
model.add(clock, 'speed', 0, 3, 0.1).name('Speed');
const layout = gui.addFolder('Bake');
for (const control of [
  layout.add(settings, 'grid', [4, 6, 8, 12, 16]).name('Views a side'),
  layout.add(settings, 'size', [256, 512, 1024, 2048]).name('Pixels a side'),
  layout.add(settings, 'sphere').name('From below too'),
]) {
  control.onChange(() => (shown ? bakeAndShow(shown) : showTree()));
}
for (const kind of ['png', 'json'] as const) {
  const save = (): void => shown && download(`${shown.name}.${kind}`, shown[kind]);
  layout.add({ save }, 'save').name(`Download the ${kind.toUpperCase()}`);
}
addSunControls(stage, scenery);

showTree();
runLoop(stage, {
  update() {
    rig.update();
    if (shown) turn += clock.delta * 0.25;
    lineUp.update(turn);
  },
  draw() {
    scenery.draw();
    RenderSystem(world, { fog: scenery.fog() });
    report('Textures', `${(getImpostorStatistics(world).textureBytes / 1e6).toFixed(1)} MB`);
  },
});
