import {
  addMaterial,
  addShader,
  Blend,
  getStatistics,
  removeShader,
  type ShaderOptions,
  setSunlight,
} from 'bitecs-billboards';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createFlatStage } from '../../support/flat-stage.ts';
import { CUBE, createGrove, expectWithin, extentOf, KINDS } from '../../support/grove.ts';
import {
  BLACK,
  BLUE,
  createStage,
  expectColor,
  GREEN,
  onThree,
  RED,
  shareThatDiffers,
} from '../../support/stage.ts';
import { loseAndRestore } from '../hosts/game-context.ts';

const shade = (body: string) => `void shade(inout Surface surface) { ${body} }`;
const PAINT = shade('surface.color.rgb = surface.params.rgb;');

function createShadedStage(shader: Omit<ShaderOptions, 'key'>, billboard = {}) {
  const stage = createFlatStage(4);
  const eid = stage.put(0, 0, { size: 4, ...billboard });
  const id = addShader(stage.world, { key: 'test', ...shader });
  addMaterial(stage.world, eid, { shader: id, params: [...GREEN, 0] });
  return { ...stage, eid, id };
}

function listenForErrors() {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.map(([error]) => String(error));
}

test.each([Blend.Alpha, Blend.Cutout])(
  'shade reads uv, position and params, and may discard, in mode %i',
  (blend) => {
    const fragment = shade(`
    if (surface.uv.x > 0.75) discard;
    if (surface.uv.y > 0.5) surface.color.rgb = surface.params.rgb;
    if (surface.position.x < 99.0) surface.color.rgb = vec3(0.0, 0.0, 1.0);`);
    const stage = createShadedStage(
      { fragment },
      { blend, color: RED, position: [100, 0, -9], static: true },
    );
    stage.Transform.x[stage.camera] = 100;
    expect(stage.render()).toEqual(['bgg.', 'bgg.', 'brr.', 'brr.']);
  },
);

test('shade comes before light and fog, and can turn the normal', () => {
  const stage = createShadedStage({
    fragment: shade('surface.color.r = 0.0; surface.normal = vec3(0.0, 3.0, 4.0); surface.emissive.r = 0.4;'),
  });
  setSunlight(stage.world, { direction: [0, 1, 0], color: [1, 1, 1], ambient: BLACK });
  addMaterial(stage.world, stage.eid, { lit: true });
  expectColor(stage.color(), [0.4, 0.6, 0.6]);
  expectColor(stage.color({ fog: { color: BLUE, near: 0, far: 1 } }), BLUE);
});

test('sampleFrame reads the own frame, trimmed or not, and finds nothing outside it', () => {
  const stage = createShadedStage({
    fragment: shade('surface.color = sampleFrame(surface.uv + vec2(0.25, 0.0));'),
  });
  const colors = [
    [0, 0, 0, 0],
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
  ];
  stage.Billboard.frame[stage.eid] = stage.image(4, 4, (x) => colors[x]);
  expect(stage.render()[0]).toBe('rgb.');
  stage.Billboard.frame[stage.eid] = stage.image(3, 4, (x) => colors[x + 1], {
    trim: { x: 1, y: 0, width: 4, height: 4 },
  });
  expect(stage.render()[0]).toBe('.gb.');
});

test.each([false, true])(
  'displace moves corners by at most its reach, into view too, with static %s',
  (isStatic) => {
    const vertex =
      'vec3 displace(Corner corner) { return vec3(corner.uv.x * corner.params.y * 99.0, 0.0, 0.0); }';
    const stage = createShadedStage({ vertex, reach: 1 }, { position: [-12, 0, -9], static: isStatic });
    expect(stage.render()[0]).toBe('....');
    addShader(stage.world, { key: 'test', vertex, reach: 11 });
    expect(stage.render()[0]).toBe('www.');
  },
);

test('uniforms are numbers, vectors, images and functions, and may share names with anything', () => {
  let level = 0;
  let image = { width: 1, height: 2, data: [0, 0, 255, 255, 0, 0, 0, 255] };
  const stage = createShadedStage({
    uniforms: { color: [1, 0, 0], tint: () => level, page0: () => image, unused: [1, 2] },
    vertex: 'vec3 displace(Corner corner) { return texture2D(page0, corner.uv).rgb * tint * 0.0; }',
    fragment: `
      const float PI = 1.0;
      float bayer2(float x) { return x * PI; }
      ${shade('surface.color.rgb = color + vec3(0.0, bayer2(tint), 0.0) + texture2D(page0, surface.uv).rgb;')}`,
  });
  expect(stage.render().map((row) => row[0])).toEqual(['m', 'm', 'r', 'r']);
  level = 1;
  image = { width: 3, height: 1, data: Array(12).fill(0) };
  expect(stage.render()[0]).toBe('yyyy');
});

test('shaders take their places in the one order', () => {
  const stage = createFlatStage(4);
  const ids = ['a', 'b'].map((key) => addShader(stage.world, { key, fragment: PAINT }));
  [RED, GREEN, BLUE, RED].forEach((color, nth) => {
    const eid = stage.put(2, 0, { size: [4 - nth, 4], pivot: [1, 0.5], color, static: nth > 1 }, nth - 9);
    if (nth !== 1) addMaterial(stage.world, eid, { shader: ids[nth % 2], params: [...color, 0] });
  });
  expect(stage.render()[0]).toBe('rgbr');
});

test.each([false, true])(
  'a key again replaces the code, and a removed shader hides its users, with static %s',
  (isStatic) => {
    const stage = createShadedStage({ fragment: PAINT }, { static: isStatic });
    expectColor(stage.color(), GREEN);
    const blue = { key: 'test', fragment: shade('surface.color.rg = vec2(0.0);') };
    expect(addShader(stage.world, blue)).toBe(stage.id);
    expectColor(stage.color(), BLUE);
    removeShader(stage.world, stage.id);
    expectColor(stage.color(), BLACK);
    expect(getStatistics(stage.world).skipped).toBe(1);
    addShader(stage.world, blue);
    expectColor(stage.color(), BLUE);
  },
);

test.skipIf(onThree)('replacing and removing a shader frees its programs and images', () => {
  const shader = {
    uniforms: { noise: { width: 1, height: 1, data: [0, 0, 0, 0] } },
    fragment: shade('surface.color += texture2D(noise, surface.uv);'),
  };
  const stage = createShadedStage(shader);
  const { stats } = stage.regl;
  stage.draw();
  const counts = () => [stats.shaderCount, stats.textureCount];
  const [programs, textures] = counts();
  addShader(stage.world, { ...shader, key: 'test', fragment: `${shader.fragment}\n` });
  stage.draw();
  expect(counts()).toEqual([programs, textures]);
  removeShader(stage.world, stage.id);
  stage.draw();
  expect(counts()).toEqual([programs - 1, textures - 1]);
});

test.each([
  ['fragment', 'line 3', { fragment: `// wobble\n${shade('\nsurface.color.r = nothing;\n')}` }],
  ['vertex', 'line 2', { vertex: 'vec3 displace(Corner corner) {\n  return nothing;\n}', fragment: PAINT }],
  ['fragment', 'line 2', { fragment: 'void shade(inout Surface surface) {\n  surface.color.r = 1.0;' }],
])(
  'a broken %s shader gives one error with its key and %s, and all is still drawn',
  (stageName, line, shader) => {
    const errors = listenForErrors();
    const stage = createShadedStage(shader, { color: RED });
    stage.put(1, 0, { size: [2, 4], color: BLUE }, -9);
    addMaterial(stage.world, stage.put(-1.5, 0, { size: [1, 4], blend: Blend.Opaque }, -9), {
      shader: stage.id,
    });
    for (let frame = 0; frame < 3; frame++) expect(stage.render()[0]).toBe('wrbb');
    expect(errors()).toEqual([
      expect.stringMatching(new RegExp(`${stageName} code of shader "test".*${line}:`, 's')),
    ]);
    addShader(stage.world, { key: 'test', fragment: PAINT });
    expect(stage.render()[0]).toBe('.gbb');
  },
);

test('a uniform whose function goes wrong gives one error, and keeps its last value', () => {
  const errors = listenForErrors();
  let level = 0.5;
  const stage = createShadedStage({
    uniforms: { level: () => level },
    fragment: shade('surface.color.rgb *= level;'),
  });
  level = Number.NaN;
  for (let frame = 0; frame < 2; frame++) expectColor(stage.color(), [0.5, 0.5, 0.5]);
  expect(errors()).toEqual([expect.stringContaining('Uniform "level" of shader "test" is NaN')]);
});

test('materials, shaders and their images come back after a lost context', async () => {
  const stage = createStage({ pixels: 32 });
  const uniforms = { paint: { width: 1, height: 1, data: [255, 0, 255, 255] } };
  const shader = addShader(stage.world, {
    key: 'a',
    uniforms,
    fragment: shade('surface.color = texture2D(paint, surface.uv);'),
  });
  const ids = [-2, 2].map((x) => stage.spawn({ position: [x, 0, -4], static: x < 0 }));
  addMaterial(stage.world, ids, { shader, outline: { color: GREEN, pixels: 2 } });
  const picture = stage.draw();
  expect(stage.letters()[16]).toBe('....ggmmmmgg........ggmmmmgg....');
  await loseAndRestore(stage.regl._gl, () => {});
  expect(shareThatDiffers(stage.draw(), picture)).toBe(0);
});

test.each(KINDS)('a %s impostor is shaded and displaced, with the same uv as the others', async (kind) => {
  const grove = createGrove();
  const eid = grove.plant({ species: await grove.species(kind, CUBE), position: [0, 0, -5] });
  const shader = addShader(grove.world, {
    key: 'split',
    vertex: 'vec3 displace(Corner corner) { return vec3(0.0, corner.params.w, 0.0); }',
    fragment: shade(
      'surface.color.rgb = surface.uv.x > 0.7 ? surface.params.rgb : sampleFrame(surface.uv).rgb * 2.0;',
    ),
  });
  addMaterial(grove.world, eid, { shader, params: [...GREEN, 0] });
  const rows = grove.render();
  // The ball's radius is √3, which is 11 pixels.
  expectWithin(extentOf(rows, /g/).left, 32 + 0.4 * 11.1, 1);
  expect(rows[32][30]).toBe('w');
  addMaterial(grove.world, eid, { params: [...GREEN, 1] });
  expectWithin(extentOf(rows).top - extentOf(grove.render()).top, 8, 1);
});
