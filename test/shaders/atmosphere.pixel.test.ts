import {
  addBillboards,
  addMarker,
  addSoftness,
  addStretch,
  Blend,
  Facing,
  pick,
  type RenderOptions,
  setCamera,
} from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import {
  BLACK,
  createStage,
  expectColor,
  GREEN,
  RED,
  type Stage,
  shareThatDiffers,
} from '../support/stage.ts';

const BACKGROUND = [0.2, 0.4, 0.6];
const FOG_COLOR = [0.5, 0.5, 0.5];
const TAKES_FOG_COLOR: number[] = [Blend.Opaque, Blend.Cutout, Blend.Alpha];

/** A texture of the host's scene with a wall at this depth, for a lens from 1 to 101. */
function depthOfWall({ regl, canvas: { width, height } }: Stage, depth: number, orthographic = false) {
  const texture = regl.texture({ width, height, format: 'depth', type: 'uint32' });
  const framebuffer = regl.framebuffer({ width, height, depth: texture as never, stencil: false });
  regl.clear({ framebuffer, depth: orthographic ? (depth - 1) / 100 : (1 - 1 / depth) * 1.01 });
  return texture;
}

const createSoftStage = (camera = {}, pixels = 8) =>
  createStage({
    pixels,
    capacity: 3000,
    background: BACKGROUND,
    extensions: ['WEBGL_depth_texture'],
    camera: { near: 1, far: 101, ...camera },
  });

/** The picture's mean colour, since solid modes fade by dithering. */
function mean(stage: Stage, options?: RenderOptions) {
  const bytes = stage.draw(options);
  const sums = [0, 0, 0, 0];
  bytes.forEach((byte, index) => (sums[index % 4] += byte));
  return sums.slice(0, 3).map((sum) => sum / 255 / (bytes.length / 4));
}

const mix = (from: number[], to: number[], share: number) =>
  from.map((value, index) => value + (to[index] - value) * share);

describe.each(Object.entries(Blend))('%s', (_, blend) => {
  const spawn = (stage: Stage, more = {}) =>
    stage.spawn({ z: -10, size: 99, blend, frame: stage.image(1, 1, () => [100, 50, 20, 204]), ...more });

  test("fog moves it toward the fog's colour or toward no effect", () => {
    const stage = createSoftStage();
    spawn(stage);
    const clear = mean(stage);
    const covered = TAKES_FOG_COLOR.includes(blend) ? (blend === Blend.Alpha ? 0.8 : 1) : 0;
    const lost = mix(BACKGROUND, FOG_COLOR, covered);
    expectColor(mean(stage, { fog: { color: FOG_COLOR, near: 20, far: 30 } }), clear);
    expectColor(mean(stage, { fog: { color: FOG_COLOR, near: 5, far: 15 } }), mix(clear, lost, 0.5));
    expectColor(mean(stage, { fog: { color: FOG_COLOR, density: 0.1 } }), mix(clear, lost, 1 - Math.exp(-1)));
    expectColor(mean(stage, { fog: { color: FOG_COLOR, near: 1, far: 2 } }), lost);
  });

  test("softness fades it to no effect as it nears the host's geometry", () => {
    for (const orthographic of [false, true]) {
      const stage = createSoftStage(orthographic ? { orthoHeight: 5 } : {});
      const eid = spawn(stage);
      const hard = mean(stage);
      const before = (depth: number) => mean(stage, { sceneDepth: depthOfWall(stage, depth, orthographic) });
      expectColor(before(10.5), hard);
      addSoftness(stage.world, eid, { distance: 2 });
      expectColor(mean(stage), hard);
      for (const [depth, share] of [
        [9, 0],
        [10.5, 0.25],
        [13, 1],
      ])
        expectColor(before(depth), mix(BACKGROUND, hard, share));
    }
  });
});

test("full fog never reveals a quad's rectangle", () => {
  const stage = createStage({ background: [0.2, 0.2, 0.2] });
  stage.spawn({ z: -10, size: 99, color: BLACK, blend: Blend.Add });
  const frame = stage.image(1, 1, () => [255, 255, 255, 0]);
  for (const blend of [Blend.Alpha, Blend.Brighten, Blend.Cutout, Blend.Multiply, Blend.Screen])
    stage.spawn({ z: -10, size: 99, frame, blend });
  expectColor(stage.color({ fog: { color: FOG_COLOR, near: 1, far: 2 } }), [0.2, 0.2, 0.2]);
});

test('soft Static smoke stays on the GPU and looks as moving smoke does', () => {
  const positions = Float32Array.from(
    { length: 6000 },
    (_, part) => [(part % 150) / 3 - 25, Math.floor(part / 150) - 20, -80][part % 3],
  );
  const [still, moving] = [true, false].map((isStatic) => {
    const stage = createSoftStage({}, 32);
    const ids = addBillboards(stage.world, 2000, {
      positions,
      facing: Facing.View,
      color: RED,
      static: isStatic,
    });
    const hard = stage.draw();
    for (const eid of ids) addSoftness(stage.world, eid, { distance: 10 });
    const sceneDepth = depthOfWall(stage, 85);
    stage.draw({ sceneDepth });
    const soft = stage.draw({ sceneDepth });
    expect(shareThatDiffers(hard, soft, 20)).toBeGreaterThan(0.05);
    return { soft, bytes: stage.RenderSystem.statistics.bytesUploaded };
  });
  expect(shareThatDiffers(still.soft, moving.soft, 2)).toBe(0);
  expect(still.bytes).toBeLessThan(moving.bytes / 3);
});

test('a stretched quad lies along its velocity, top first', () => {
  const stage = createStage({ pixels: 6 });
  const frame = stage.image(1, 2, (_, y) => [255 * (1 - y), 255 * y, 0, 255], { filter: 'nearest' });
  addStretch(stage.world, stage.spawn({ z: -3, size: [2, 1], frame }), { velocity: [30, 0, 0] });
  expect(stage.render()).toEqual(['......', '......', '.ggrr.', '.ggrr.', '......', '......']);
});

test('a depth offset keeps smoke at a hit clear of the upright quad that was hit', () => {
  const stage = createStage({ pixels: 8, camera: { position: [0, 3, 0], target: [0, 0, -3] } });
  stage.spawn({ z: -3, size: 99, color: GREEN, facing: Facing.AxisY, blend: Blend.Cutout });
  stage.draw();
  const smoke = stage.spawn({ position: pick(stage.world, 4, 4)!.point, size: 4, color: RED });
  const redPixels = () => stage.render().join('').split('r').length - 1;
  expect(redPixels()).toBe(8);
  addMarker(stage.world, smoke, { depthOffset: 2 });
  expect(redPixels()).toBe(16);
});

test('the solid pass puts billboards into the depth that softness reads', () => {
  const stage = createSoftStage();
  const { regl, world, RenderSystem } = stage;
  stage.spawn({ z: -11, size: 99, color: BLACK, blend: Blend.Cutout });
  addSoftness(world, stage.spawn({ z: -10, size: 99, color: RED }), { distance: 2 });
  const sceneDepth = regl.texture({ width: 8, height: 8, format: 'depth', type: 'uint32' });
  const framebuffer = regl.framebuffer({ width: 8, height: 8, depth: sceneDepth as never });
  stage.BillboardSystem(world);
  regl({ framebuffer })(() => {
    regl.clear({ depth: 1 });
    RenderSystem(world, { pass: 'solid' });
  });
  stage.clear();
  RenderSystem(world, { sceneDepth });
  expectColor([stage.read()[0] / 255], [0.5]);
});

test('one flat billboard serves as a ground, fogged by the depth of each pixel and left out of picks', () => {
  const stage = createStage({ pixels: 256 });
  setCamera(stage.world, stage.camera, { position: [0, 2, 0] });
  const rotation = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];
  stage.spawn({ z: 0, size: 400, color: RED, facing: Facing.None, rotation, blend: Blend.Opaque, layers: 2 });
  const fog = { color: GREEN, near: 0, far: 20 };
  // Away from the horizon, where a fraction of a pixel is metres.
  for (const row of [176, 200, 240]) {
    const share = 2 / ((row - 127.5) / 128) / 20;
    expectColor(stage.color({ fog }, 0, row), mix(RED, GREEN, share * share * (3 - 2 * share)));
  }
  expect(pick(stage.world, 128, 200)).not.toBeNull();
  expect(pick(stage.world, 128, 200, { layers: ~2 })).toBeNull();
});
