import { addEntity } from 'bitecs';
import { addBillboard, addImage, addLabel, Blend, setCamera } from 'bitecs-billboards';
import { runLoop } from '../stage/run-loop.ts';
import { createStage } from '../stage/stage.ts';
import { arrangeTiles } from './arrange.ts';
import { paintBackdrop, SAMPLES } from './images.ts';

const FORMULAS: Record<keyof typeof Blend, string> = {
  Opaque: 'Cs',
  Cutout: 'Cs where As ≥ ½',
  Alpha: 'Cs·As + Cd·(1−As)',
  Brighten: 'Cs·As + Cd',
  Add: 'Cs + Cd',
  Screen: 'Cd + Cs·As·(1−Cd)',
  Multiply: 'Cd·(1 − As + Cs·As)',
  Modulate: 'Cd·Cs',
  Darken: 'Cd·As',
  Invert: 'Cs·(1−Cd)',
  Background: 'Cd: nothing shows',
};

const stage = createStage(64);
const { world, canvas, camera, gui, RenderSystem } = stage;
const settings = { image: 'Flower', opacity: 1, tint: [1, 1, 1] };
const frames = Object.fromEntries(
  Object.entries(SAMPLES).map(([key, paint]) => [key, addImage(world, paint(), { key })]),
);

const backdrop = addEntity(world);
addBillboard(world, backdrop, { frame: addImage(world, paintBackdrop()), blend: Blend.Opaque });
const tiles = Object.entries(FORMULAS).map(([name, formula]) => {
  const [sample, label] = [addEntity(world), addEntity(world)];
  addBillboard(world, sample, { blend: Blend[name as keyof typeof Blend] });
  addBillboard(world, label, { pivot: [0.5, 1] });
  addLabel(world, label, {
    text: `${name}\n${formula}`,
    font: '600 12px sans-serif',
    background: '#10161ccc',
    padding: 4,
  });
  return { sample, label };
});

/** One world unit is one CSS pixel, with the origin at the top left. */
function layOut(): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  setCamera(world, camera, { position: [width / 2, -height / 2, 10], orthoHeight: height, far: 100 });
  addBillboard(world, backdrop, { position: [width / 2, -height / 2, -1], size: [width, height] });
  const { image, opacity, tint } = settings;
  arrangeTiles(tiles.length, width, height).forEach(({ x, y, size }, nth) => {
    const { sample, label } = tiles[nth];
    addBillboard(world, sample, { position: [x, -y, 0], size, frame: frames[image], opacity, color: tint });
    addBillboard(world, label, { position: [x, -y - size / 2 - 2, 1] });
  });
}

gui.add(settings, 'image', Object.keys(frames)).name('Image');
gui.addColor(settings, 'tint').name('Tint');
gui.add(settings, 'opacity', 0, 1, 0.01).name('Opacity');

runLoop(stage, { update: layOut, draw: () => RenderSystem(world) });
