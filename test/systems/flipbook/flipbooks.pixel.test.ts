import { addEntity } from 'bitecs';
import {
  addBillboards,
  addCamera,
  addDirectional,
  addDirections,
  addFlipbook,
  Blend,
  createFlipbookSystem,
  Facing,
  getDirectionalStores,
  getStatistics,
  pick,
  removeImage,
  setCamera,
} from 'bitecs-billboards';
import { expect, test, vi } from 'vitest';
import { PAGES_PER_BANK } from '../../../components/resources/atlas-space.ts';
import { getFrameTable } from '../../../components/resources/frames.ts';
import { getView } from '../../../systems/view/view.ts';
import { createStage, onThree, type Stage } from '../../support/stage.ts';

const COLORS: Record<string, number[]> = {
  r: [255, 0, 0, 255],
  g: [0, 255, 0, 255],
  b: [0, 0, 255, 255],
  y: [255, 255, 0, 255],
  '.': [0, 0, 0, 0],
};

/** One row of texels, by their letters. */
const strip = (stage: Stage, letters: string, pivot?: number[]) =>
  stage.image(letters.length, 1, (x) => COLORS[letters[x]], { filter: 'nearest', pivot });

const walkTo = (stage: Stage, degrees: number) => {
  const angle = (degrees * Math.PI) / 180;
  setCamera(stage.world, stage.camera, {
    position: [2 * Math.sin(angle), 0, 2 * Math.cos(angle)],
    target: [0, 0, 0],
  });
};

test.each([Blend.Alpha, Blend.Cutout])('a far Static flipbook plays with no touch (blend %d)', (blend) => {
  const stage = createStage();
  const FlipbookSystem = createFlipbookSystem(stage.world, { delta: () => 1 });
  const eid = stage.spawn({ z: -900, screenFraction: 1, facing: Facing.View, blend, static: true });
  stage.render();
  addFlipbook(stage.world, eid, {
    clip: { frames: ['r', 'g', 'b'].map((letter) => strip(stage, letter)), fps: 1 },
  });
  const film = [1, 2, 3, 4].map(() => [stage.render()[1][1], FlipbookSystem(stage.world)][0]);
  expect(film).toEqual(['r', 'g', 'b', 'r']);
});

test.each([Blend.Alpha, Blend.Cutout])(
  'each flipbook of a Static cluster shows and is picked by its own frame (blend %d)',
  (blend) => {
    const stage = createStage({ pixels: 8, height: 1, camera: { orthoHeight: 1 } });
    const { world } = stage;
    const FlipbookSystem = createFlipbookSystem(world, { delta: () => 1 });
    const frames = ['r', 'g', 'b', '.'].map((letter) => strip(stage, letter));
    const spawnAt = (x: number, facing: Facing) =>
      stage.spawn({ position: [x - 3.5, 0, -50], frame: frames[0], facing, blend, static: true });
    stage.Billboard.frame[spawnAt(0, Facing.View)] = strip(stage, 'y');
    for (let x = 1; x < 8; x++)
      addFlipbook(world, spawnAt(x, x < 6 ? Facing.View : Facing.None), {
        clip: { frames, fps: 1 },
        offset: x % 4,
      });
    const picked = () => Array.from({ length: 8 }, (_, x) => +!!pick(world, x + 0.5, 0.5)).join('');

    expect([stage.render()[0], picked()]).toEqual(['ygb.rgb.', '11101110']);
    expect(getView(world).quads.count).toBe(0);
    FlipbookSystem(world);
    expect(picked()).toBe('11101110');
    expect([stage.render()[0], picked()]).toEqual(['yb.rgb.r', '11011101']);

    // No record was made while it showed red.
    FlipbookSystem(world);
    FlipbookSystem(world);
    stage.render();
    removeImage(world, frames[0]);
    expect(stage.render()[0]).toBe('y.gb..gb');
    expect(getStatistics(world).skipped).toBe(2);
  },
);

test.skipIf(onThree)(
  'one Static flipbook uploads no frames for a forest, and needs no new shader as it comes into view',
  () => {
    const stage = createStage({ capacity: 21_000 });
    const { world, camera, RenderSystem } = stage;
    const positions = Array.from({ length: 20_000 }, (_, nth) => [
      (nth % 200) - 100,
      0,
      -300 - nth / 200,
    ]).flat();
    addBillboards(world, 20_000, { positions, blend: Blend.Cutout, facing: Facing.AxisY, static: true });
    const bytesOfAFrame = () => (stage.draw(), stage.draw(), RenderSystem.statistics.bytesUploaded);
    const forestAlone = bytesOfAFrame();

    const torch = stage.spawn({
      position: [-900, 0, -500],
      size: 400,
      facing: Facing.View,
      blend: Blend.Cutout,
      static: true,
    });
    addFlipbook(world, torch, { clip: { frames: [strip(stage, 'r')] } });
    setCamera(world, camera, { target: [0.5, 0, -1] });
    stage.draw();
    const compiled = vi.spyOn(stage.regl._gl, 'shaderSource');
    expect(getView(world).frameCount).toBe(0);
    setCamera(world, camera, { target: [-0.4, 0, -1] });
    expect(stage.render().join('')).toContain('r');
    expect(compiled).not.toHaveBeenCalled();
    expect(bytesOfAFrame()).toBeLessThan(forestAlone + 1000);
  },
);

test('a Static flipbook plays through frames that lie in different banks', () => {
  const stage = createStage();
  const { space } = getFrameTable(stage.world);
  const frames = Array.from({ length: PAGES_PER_BANK + 1 }, (_, nth) => {
    // A closed page takes no more, so each image opens its own.
    for (const page of space.pages) if (page) page.closed = true;
    return strip(stage, nth < PAGES_PER_BANK ? 'r' : 'g');
  });
  for (const page of space.pages) if (page) page.closed = false;
  const eid = stage.spawn({ z: -900, screenFraction: 1, facing: Facing.View, static: true });
  addFlipbook(stage.world, eid, { clip: { frames: [frames[0], frames[PAGES_PER_BANK]], fps: 1 } });
  const FlipbookSystem = createFlipbookSystem(stage.world, { delta: () => 1 });
  const film = [1, 2, 3].map(() => [stage.render()[1][1], FlipbookSystem(stage.world)][0]);
  expect(film).toEqual(['r', 'g', 'r']);
  expect(space.pages.filter(Boolean).length).toBeGreaterThan(PAGES_PER_BANK);
});

test('a directional sprite shows the view nearest to the angle that it is seen from', () => {
  const stage = createStage();
  const views = ['r', 'g', 'b', 'y'].map((letter) => strip(stage, letter));
  addDirections(stage.world, views);
  const eid = stage.spawn({ z: 0, size: 9, frame: views[0] });
  addDirectional(stage.world, eid);
  const from = (degrees: number) => (walkTo(stage, degrees), stage.render()[1][1]);
  expect([0, 44, 46, 134, 136, 180, 226, 314, 316].map(from).join('')).toBe('rrggbbyyr');
  stage.Transform.rotationY[eid] = 1;
  expect([90, 180].map(from).join('')).toBe('rg');
  getDirectionalStores(stage.world).Directional.heading[eid] = Math.PI / 2;
  expect([90, 180].map(from).join('')).toBe('yr');
});

test.skipIf(onThree)('each camera sees its own view of the frame that a flipbook has reached', () => {
  const stage = createStage({ camera: { position: [0, 0, 2] } });
  const behind = addEntity(stage.world);
  addCamera(stage.world, behind, {
    viewport: stage.canvas,
    position: [0, 0, -2],
    target: [0, 0, 0],
    orthoHeight: 1,
  });
  const [front, back] = [
    ['r', 'g'],
    ['b', 'y'],
  ].map((letters) => ({ frames: letters.map((letter) => strip(stage, letter)), fps: 1 }));
  addDirections(stage.world, [front, back]);
  const eid = stage.spawn({ z: 0, size: 9 });
  addFlipbook(stage.world, eid, { clip: front });
  addDirectional(stage.world, eid);
  const both = () => [stage.camera, behind].map((camera) => stage.render({ camera })[1][1]).join('');
  expect(both()).toBe('rb');
  createFlipbookSystem(stage.world, { delta: () => 1 })(stage.world);
  expect(both()).toBe('gy');
});

test('a mirrored view keeps its own size and pivot, rolls the same way, and is picked as it is drawn', () => {
  const stage = createStage({ pixels: 8, camera: { orthoHeight: 8 } });
  const views = [strip(stage, 'b', [0.5, 0]), strip(stage, 'r.gg', [0.25, 0]), strip(stage, 'y', [0.5, 0])];
  addDirections(stage.world, views, { mirror: true });
  const eid = stage.spawn({ z: 0, frame: views[0] });
  addDirectional(stage.world, eid);
  walkTo(stage, 90);
  expect(stage.render()[3]).toBe('...r.gg.');
  walkTo(stage, -90);
  expect(stage.render()[3]).toBe('.gg.r...');
  expect(Array.from({ length: 8 }, (_, x) => +!!pick(stage.world, x + 0.5, 3.5)).join('')).toBe('01101000');
  stage.Billboard.roll[eid] = Math.PI / 2;
  expect(
    stage
      .render()
      .map((row) => row[3])
      .join(''),
  ).toBe('...r.gg.');
});

test('views that do not fit together are refused', () => {
  const stage = createStage();
  const [red, green] = [strip(stage, 'r'), strip(stage, 'g')];
  expect(() => addDirections(stage.world, [])).toThrow('no views');
  expect(() => addDirections(stage.world, [[red], [green]] as never)).toThrow('Wrap it as { frames }');
  expect(() => addDirections(stage.world, [red], { turn: 'up' as never })).toThrow('turn is "up"');
  expect(() => addDirections(stage.world, [red, { frames: [red, green] }])).toThrow('View 1 has 2 frames');
  expect(() => addDirections(stage.world, [{ frames: [red, red] }, { frames: [red, green] }])).toThrow(
    'repeats a frame',
  );
});

test('with many views, each change comes within a fifth of a degree of half way', () => {
  const stage = createStage();
  const views = Array.from({ length: 16 }, (_, view) => stage.image(1, 1, () => [view, 0, 0, 255]));
  addDirections(stage.world, views);
  addDirectional(stage.world, stage.spawn({ z: 0, size: 9, frame: views[0] }));
  const from = (degrees: number) => (walkTo(stage, degrees), stage.draw()[0]);
  for (let view = 0; view < 16; view++)
    expect([-11.05, 11.05].map((aside) => from(view * 22.5 + aside))).toEqual([view, view]);
});

test.each([
  { turn: undefined, sides: ['rg'], mirror: true },
  { turn: 'left', sides: ['rg', 'gr'], mirror: false },
  { turn: 'right', sides: ['gr'], mirror: true },
  { turn: 'right', sides: ['gr', 'rg'], mirror: false },
] as const)("a character's red nose leads the way that it walks (%j)", ({ sides, ...options }) => {
  const stage = createStage({ pixels: 2, camera: { orthoHeight: 2 } });
  const views = ['bb', sides[0], 'yy', ...sides.slice(1)].map((letters) => strip(stage, letters));
  addDirections(stage.world, views, options);
  const eid = stage.spawn({ z: 0, size: [2, 2], frame: views[0] });
  function seen(heading: number, from: number) {
    addDirectional(stage.world, eid, { heading: (heading * Math.PI) / 180 });
    walkTo(stage, from);
    return stage.render()[0];
  }
  // From +z, a heading of 90° is toward +x: screen right.
  expect([0, 90, 180, 270].map((heading) => seen(heading, 0))).toEqual(['bb', 'gr', 'yy', 'rg']);
  expect([0, 90, 180, 270].map((from) => seen(90, from))).toEqual(['gr', 'bb', 'rg', 'yy']);
});
