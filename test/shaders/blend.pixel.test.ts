import { addBillboard, addFade, Blend, createFadeSystem } from 'bitecs-billboards';
import type { BlendingFunction } from 'regl';
import { expect, test } from 'vitest';
import { blendOver, isSolid, type Layer, MODES, meanColor } from '../support/formulas.ts';
import { createStage, expectColor, type Stage } from '../support/stage.ts';

const background = [0.8, 0.4, 0.2];
const TEXELS = [
  [200, 100, 50, 255],
  [60, 220, 140, 160],
  [250, 30, 190, 100],
];
const INVISIBLE = [255, 255, 255, 0];

/** One quad that fills the view. `show` restyles it and returns the picture. */
function createSwatch(options: Parameters<typeof createStage>[0] = {}) {
  const stage = createStage({ pixels: 8, background, ...options });
  const eid = stage.spawn({ screenFraction: 1.5 });
  function show({ texel, color = [1, 1, 1], opacity = 1, blend }: Layer) {
    addBillboard(stage.world, eid, { frame: stage.image(2, 2, () => texel), color, opacity, blend });
    return stage.draw();
  }
  return { ...stage, eid, show };
}

/** Making a context costs more than a hundred draws, so each test goes through all its cases on one. */
function expectFormulas(show: (layer: Layer) => Uint8Array, layers: Layer[]) {
  const wrong = layers.flatMap((layer) => {
    const [actual, expected] = [meanColor(show(layer)), blendOver(background, layer)];
    return actual.every((value, channel) => Math.abs(value - expected[channel]) * 255 <= 2.5)
      ? []
      : { layer, actual, expected };
  });
  expect(wrong).toEqual([]);
}

test.each([false, true])(
  'every mode follows its formula at any alpha, tint and opacity (antialias: %s)',
  (antialias) => {
    const styles = [
      {},
      { color: [0.5, 1, 0.25] },
      { opacity: 0.5 },
      { color: [1, 0.25, 0.75], opacity: 0.25 },
      { opacity: 0 },
    ];
    const layers = MODES.flatMap(([, blend]) =>
      [...TEXELS, INVISIBLE].flatMap((texel) => styles.map((style) => ({ blend, texel, ...style }))),
    );
    expectFormulas(createSwatch({ antialias }).show, layers);
  },
);

test('a tint above 1 is not clamped before alpha and opacity weaken it', () => {
  const layers = [Blend.Alpha, Blend.Brighten, Blend.Add, Blend.Screen, Blend.Multiply];
  expectFormulas(
    createSwatch().show,
    layers.map((blend) => ({ blend, texel: TEXELS[1], color: [2, 2, 2], opacity: 0.25 })),
  );
});

const CLASSIC: [Blend, BlendingFunction, BlendingFunction][] = [
  [Blend.Opaque, 'one', 'zero'],
  [Blend.Background, 'zero', 'one'],
  [Blend.Add, 'one', 'one'],
  [Blend.Alpha, 'src alpha', 'one minus src alpha'],
  [Blend.Brighten, 'src alpha', 'one'],
  [Blend.Modulate, 'zero', 'src color'],
  [Blend.Darken, 'zero', 'src alpha'],
  [Blend.Invert, 'one minus dst color', 'zero'],
];

function drawClassically(
  { regl, clear, read }: Stage,
  texel: number[],
  src: BlendingFunction,
  dst: BlendingFunction,
) {
  clear();
  regl({
    vert: 'attribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }',
    frag: 'precision highp float; uniform vec4 color; void main() { gl_FragColor = color; }',
    attributes: { corner: [-1, -1, 3, -1, -1, 3] },
    uniforms: { color: texel.map((byte) => byte / 255) },
    blend: { enable: true, func: { src, dst } },
    count: 3,
  })();
  return read();
}

test('the eight classic modes match plain GL with the classic factors', () => {
  const swatch = createSwatch();
  for (const [blend, src, dst] of CLASSIC) {
    for (const texel of TEXELS)
      expectColor(
        meanColor(swatch.show({ blend, texel })),
        meanColor(drawClassically(swatch, texel, src, dst)),
      );
  }
});

test.each([false, true])('an opaque canvas stays opaque in every mode (antialias: %s)', (antialias) => {
  const { show, eid, Billboard, Transform } = createSwatch({ antialias });
  Billboard.roll[eid] = 0.4;
  Transform.scaleX[eid] = 0.4;
  for (const [name, blend] of MODES) {
    for (const texel of [...TEXELS, INVISIBLE]) {
      for (const opacity of [1, 0.5]) {
        const alphas = show({ blend, texel, opacity }).filter((_, at) => at % 4 === 3);
        expect(Math.min(...alphas), name).toBe(255);
      }
    }
  }
});

test('Modulate fades to no effect, not to black', () => {
  const { show } = createSwatch({ background: [0.8, 0.8, 0.8] });
  const red = (opacity: number) =>
    meanColor(show({ blend: Blend.Modulate, texel: [128, 128, 128, 255], opacity }))[0];
  expectColor([0, 0.5, 1].map(red), [0.8, 0.6, 0.4]);
});

test('a cutout at opacity 0.4 covers about 40% of its pixels, each one fully', () => {
  const { show } = createSwatch({ pixels: 32, background: [0, 0, 0] });
  const picture = show({ blend: Blend.Cutout, texel: [255, 255, 255, 255], opacity: 0.4 });
  expect(meanColor(picture)[0]).toBeCloseTo(0.4, 1.5);
  expect(new Set(picture)).toEqual(new Set([0, 255]));
});

test('a cutout shows where its alpha reaches the cutoff', () => {
  const { show, BlendMode, eid } = createSwatch({ background: [0, 0, 0] });
  const shows = ([alpha, cutoff]: number[]) => {
    BlendMode.cutoff[eid] = cutoff;
    return meanColor(show({ blend: Blend.Cutout, texel: [255, 255, 255, alpha] }))[0];
  };
  // biome-ignore format: alpha and cutoff
  expect([[51, 0.2], [50, 0.2], [255, 1], [254, 1], [1, 0]].map(shows)).toEqual([1, 0, 1, 0, 1]);
});

test.each([false, true])('a fade takes every mode evenly to no effect (Static: %s)', (isStatic) => {
  const { world, eid, show, draw } = createSwatch();
  const FadeSystem = createFadeSystem(world, { delta: () => 0.25 });
  addBillboard(world, eid, { static: isStatic });
  for (const [, blend] of MODES) {
    const texel = TEXELS[isSolid(blend) ? 0 : 1];
    show({ blend, texel });
    addFade(world, eid, { to: 0 });
    for (const opacity of [0.75, 0.5, 0.25, 0]) {
      FadeSystem(world);
      expectColor(meanColor(draw()), blendOver(background, { blend, texel, opacity }), 2.5);
    }
  }
});
