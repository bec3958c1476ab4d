import { addEntity } from 'bitecs';
import {
  addBillboard,
  addBillboards,
  addCamera,
  addImage,
  Blend,
  createRenderSystem,
  Facing,
  replaceImage,
  setCamera,
} from 'bitecs-billboards';
import createREGL from 'regl';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { isSolid, MODES } from '../../support/formulas.ts';
import { createRandom } from '../../support/random.ts';
import { BLUE, createStage, GREEN, RED, type Stage, shareThatDiffers } from '../../support/stage.ts';

// biome-ignore format: red, green, blue, white
const QUARTERS = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 255]];
const quartered = (stage: Stage) => stage.image(2, 2, (x, y) => QUARTERS[x + 2 * y], { filter: 'nearest' });

/** The game's own blue wall over the left half of the view, 5 in front of the default camera. */
function drawWall({ regl }: Stage) {
  regl({
    vert: 'attribute vec2 corner; void main() { gl_Position = vec4(corner, 1.0 - 0.2 / 5.0, 1.0); }',
    frag: 'void main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }',
    attributes: { corner: [0, -1, 0, 3, -2, -1] },
    count: 3,
  })();
}

test('an image is upright and unmirrored in every facing mode', () => {
  const stage = createStage({ camera: { position: [0, 0, 5] } });
  const eid = stage.spawn({ z: 0, size: 10, frame: quartered(stage) });
  for (const facing of [
    Facing.None,
    Facing.Point,
    Facing.PointUpright,
    Facing.View,
    Facing.AxisY,
    Facing.Axis,
    Facing.ViewAxis,
  ]) {
    addBillboard(stage.world, eid, { facing });
    expect(stage.render()).toEqual(['rrgg', 'rrgg', 'bbww', 'bbww']);
  }
});

test('a quad shows from behind, mirrored and rolled', () => {
  const stage = createStage({ pixels: 2 });
  const eid = stage.spawn({
    screenFraction: 1,
    frame: quartered(stage),
    facing: Facing.None,
    rotation: [0, 1, 0, 0],
  });
  expect(stage.render()).toEqual(['gr', 'wb']);
  addBillboard(stage.world, eid, { facing: Facing.Point, scale: [1, -1, 1] });
  expect(stage.render()).toEqual(['bw', 'rg']);
  addBillboard(stage.world, eid, { scale: 1, roll: Math.PI / 2 });
  expect(stage.render()).toEqual(['gw', 'rb']);
});

test('an orthographic view shows a quad off to one side at its full width', () => {
  const stage = createStage({ pixels: 24, height: 1, camera: { position: [0, 0, 10], orthoHeight: 1 } });
  stage.spawn({ position: [10, 0, 0], size: 2 });
  expect(stage.render()).toEqual([`${'.'.repeat(21)}ww.`]);
});

test('a quad whose pivot is outside the view shows the strip that reaches in', () => {
  const stage = createStage({ pixels: 40, height: 1, camera: { position: [0, 0, 10], orthoHeight: 0.5 } });
  stage.spawn({ position: [-13.5, 0, 0], size: 4, pivot: [0, 0.5] });
  expect(stage.render()).toEqual([`w${'.'.repeat(39)}`]);
});

test.each([false, true])(
  'five million units out, the picture is the same as at the origin (Static: %s)',
  (isStatic) => {
    const stage = createStage({ pixels: 64 });
    const eid = stage.spawn({ frame: quartered(stage), size: 0.7, roll: 0.3, static: isStatic });
    const [here, there] = [0, 5e6].map((x) => {
      setCamera(stage.world, stage.camera, { position: [x, 0, 1] });
      addBillboard(stage.world, eid, { position: [x + 0.2, 0, 0] });
      return stage.draw();
    });
    expect(stage.letters(here).join('')).toMatch(/r.*g/);
    expect(shareThatDiffers(here, there)).toBe(0);
  },
);

test("every mode is hidden by the game's nearer geometry, and only the solid ones hide the game's farther geometry", () => {
  const stage = createStage({ pixels: 2, height: 1, background: [0.6, 0.6, 0.6] });
  const eid = stage.spawn({ size: 100, color: RED, frame: stage.image(1, 1, () => [255, 255, 255, 160]) });
  for (const [name, blend] of MODES) {
    addBillboard(stage.world, eid, { blend, position: [0, 0, -6] });
    const alone = stage.draw().subarray(4);
    stage.clear();
    drawWall(stage);
    stage.RenderSystem(stage.world);
    expect([...stage.read()], name).toEqual([0, 0, 255, 255, ...alone]);

    addBillboard(stage.world, eid, { position: [0, 0, -4] });
    stage.draw();
    drawWall(stage);
    expect(stage.letters()[0][0] === 'r', name).toBe(isSolid(blend));
  }
});

test("a cutout's holes write no depth", () => {
  const stage = createStage({ pixels: 2, height: 1 });
  const frame = stage.image(2, 1, (x) => [255, 0, 0, 255 * x], { filter: 'nearest' });
  stage.spawn({ z: -2, screenFraction: 1, frame, blend: Blend.Cutout });
  stage.spawn({ z: -4, screenFraction: 2, color: GREEN });
  expect(stage.render()).toEqual(['gr']);
});

test('the two passes draw the solid and the blended billboards, and together the whole picture', () => {
  const stage = createStage({ pixels: 2, height: 1 });
  stage.spawn({ position: [-1, 0, -1], size: 2, color: RED, blend: Blend.Cutout, facing: Facing.View });
  stage.spawn({ position: [1, 0, -1], size: 2, color: GREEN, facing: Facing.View });
  expect(stage.render({ pass: 'blended' })).toEqual(['.g']);
  expect(stage.render({ pass: 'solid' })).toEqual(['r.']);
  stage.RenderSystem(stage.world, { pass: 'blended' });
  expect(stage.letters()).toEqual(['rg']);
  expect(stage.RenderSystem.statistics.draws).toBe(2);
});

test('each camera draws inside its own viewport, also when their passes take turns', () => {
  const stage = createStage({ camera: { viewport: { x: 0, y: 0, width: 2, height: 1 } } });
  const other = addEntity(stage.world);
  addCamera(stage.world, other, { viewport: { x: 3, y: 2, width: 1, height: 2 }, target: [0, 0, 1] });
  stage.spawn({ z: -1, size: 100, color: RED });
  stage.spawn({ z: 1, size: 100, color: BLUE });
  stage.clear();
  stage.BillboardSystem(stage.world);
  for (const pass of ['solid', 'blended'] as const) {
    for (const camera of [stage.camera, other]) stage.RenderSystem(stage.world, { camera, pass });
  }
  expect(stage.letters()).toEqual(['...b', '...b', '....', 'rr..']);
  expect(() => stage.RenderSystem(stage.world)).toThrow(/2 cameras. Name one/);
});

test('an empty world and a viewport of no size draw nothing', () => {
  const stage = createStage({ pixels: 1 });
  expect([stage.render(), stage.RenderSystem.statistics.draws]).toEqual([['.'], 0]);
  stage.spawn({ screenFraction: 1 });
  setCamera(stage.world, stage.camera, { viewport: { width: 0, height: 0 } });
  expect([stage.render(), stage.RenderSystem.statistics.draws]).toEqual([['.'], 0]);
});

test('the statistics tell of this tick alone, and a bad number leaves the other billboards drawn', () => {
  const stage = createStage({ pixels: 1 });
  stage.spawn({ z: -3, screenFraction: 1, color: RED, blend: Blend.Opaque });
  stage.spawn({ z: -2, screenFraction: 1, color: GREEN, blend: Blend.Add });
  stage.spawn({ z: 5 });
  stage.Billboard.blue[stage.spawn({ screenFraction: 1 })] = Number.NaN;
  stage.draw();
  const withImages = stage.RenderSystem.statistics.bytesUploaded;
  expect(stage.render()).toEqual(['y']);
  const { bytesUploaded, ...counts } = stage.RenderSystem.statistics;
  expect(counts).toEqual({ visible: 2, culled: 1, skipped: 1, draws: 2 });
  expect(bytesUploaded).toBeGreaterThan(0);
  expect(bytesUploaded).toBeLessThan(withImages);
});

test('10,000 billboards over 50 images in Alpha, Add, Brighten and Darken take one draw', () => {
  // Before the stage, which binds its context's methods.
  const drawInWebGL2 = vi.spyOn(WebGL2RenderingContext.prototype, 'drawElementsInstanced');
  onTestFinished(() => drawInWebGL2.mockRestore());
  const stage = createStage({ pixels: 32, capacity: 10_002 });
  const random = createRandom(7);
  const images = Array.from({ length: 50 }, (_, nth) => stage.image(16 + nth, 32, () => [255, nth, 0, 200]));
  for (const blend of [Blend.Alpha, Blend.Add, Blend.Brighten, Blend.Darken]) {
    const positions = Array.from({ length: 2500 }, () => [
      random(-20, 20),
      random(-20, 20),
      random(-30, -20),
    ]).flat();
    addBillboards(stage.world, 2500, {
      blend,
      positions,
      frames: Array.from({ length: 2500 }, (_, nth) => images[nth % 50]),
    });
  }
  const drawCall =
    inject('webgl') === 2
      ? drawInWebGL2
      : vi.spyOn(stage.regl._gl.getExtension('ANGLE_instanced_arrays')!, 'drawElementsInstancedANGLE');
  stage.draw();
  drawCall.mockClear();
  expect(stage.render().join('')).toContain('r');
  expect(stage.RenderSystem.statistics).toMatchObject({ visible: 10_000, draws: 1 });
  expect(drawCall).toHaveBeenCalledOnce();
});

test('a regl without the extensions, an unknown pass and a destroyed system are refused', () => {
  const stage = createStage();
  const bare = createREGL({ canvas: document.createElement('canvas') });
  expect(() => createRenderSystem(stage.world, bare)).toThrow(
    /lacks ANGLE_instanced_arrays.*extensions: EXTENSIONS/,
  );
  bare.destroy();
  expect(() => stage.draw({ pass: 'opaque' as never })).toThrow(
    /pass is "opaque". Give one of "solid", "blended"/,
  );
  stage.RenderSystem.destroy();
  expect(stage.draw).toThrow(/destroyed. Make another/);
});

test("the settings of the game's own uploads don't reach ours", () => {
  const stage = createStage({ pixels: 2 });
  const frame = addImage(
    stage.world,
    { width: 1, height: 2, data: [255, 0, 0, 255, 0, 0, 255, 255] },
    { filter: 'nearest' },
  );
  stage.spawn({ z: -2, size: [4, 4], frame });
  stage.render();
  replaceImage(stage.world, frame, { width: 1, height: 2, data: [0, 255, 0, 255, 0, 0, 255, 255] });
  stage.regl.texture({
    shape: [2, 2],
    data: new Uint8Array(16),
    flipY: true,
    premultiplyAlpha: true,
    alignment: 8,
  });
  expect(stage.render()).toEqual(['gg', 'bb']);
});
