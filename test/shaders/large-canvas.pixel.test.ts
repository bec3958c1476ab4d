// WebGL1 gives `gl_FragCoord` as few as 16 bits, and llvmpipe takes it at its word.

import { addMaterial, addShader, addSoftness, Blend, type RenderOptions, setCamera } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { CUBE, createGrove, KINDS, meanOf } from '../support/grove.ts';

const [WIDTH, HEIGHT, SIDE] = [3840, 2160, 64];

/** Draws only a small square of a 4K canvas: at its bottom left, or its top right. */
function createLargeGrove() {
  const grove = createGrove({ pixels: WIDTH, height: HEIGHT });
  function drawAt(x: number, y: number, options?: RenderOptions) {
    const box = { x, y, width: SIDE, height: SIDE };
    setCamera(grove.world, grove.camera, { viewport: box });
    grove.regl({ scissor: { enable: true, box } })(() => {
      grove.clear();
      grove.RenderSystem(grove.BillboardSystem(grove.world), options);
    });
    return grove.regl.read(box);
  }
  const near = (options?: RenderOptions) => drawAt(0, 0, options);
  const far = (options?: RenderOptions) => drawAt(WIDTH - SIDE, HEIGHT - SIDE, options);
  return { ...grove, near, far };
}

test('a far cutout with half its texels clear covers half its quad, anywhere', () => {
  const grove = createLargeGrove();
  const frame = grove.image(256, 256, (x, y) => [255, 255, 255, 255 * ((x + y) % 2)]);
  grove.spawn({ frame, blend: Blend.Cutout, screenFraction: 1 });
  expect(meanOf(grove.near(), 0)).toBeCloseTo(0.5, 1);
  expect(meanOf(grove.far(), 0)).toBeCloseTo(0.5, 1);
});

test('a fading solid has the same pattern, anywhere', () => {
  const grove = createLargeGrove();
  grove.spawn({ blend: Blend.Opaque, opacity: 0.3, screenFraction: 1 });
  expect(meanOf(grove.near(), 0)).toBeCloseTo(0.3, 1);
  expect(grove.far()).toEqual(grove.near());
});

test.each(KINDS)('a fading %s impostor has the same pattern, anywhere', async (kind) => {
  const grove = createLargeGrove();
  grove.plant({ species: await grove.species(kind, CUBE), position: [0, 0, -3], opacity: 0.3 });
  expect(meanOf(grove.near(), 0)).toBeGreaterThan(0.02);
  // The cube's outline has a dither of its own, which doesn't repeat.
  const isInside = (_: number, at: number) =>
    [(at >> 2) % SIDE, (at >> 2) / SIDE].every((place) => Math.abs(place - SIDE / 2) < 13);
  expect(grove.far().filter(isInside)).toEqual(grove.near().filter(isInside));
});

test('a soft quad reads the depth of its own pixel, anywhere', () => {
  const grove = createLargeGrove();
  addSoftness(grove.world, grove.spawn({ z: -5, screenFraction: 1 }), { distance: 1 });
  // Every other column has something right at the eye.
  const data = Uint8Array.from({ length: WIDTH * 4 }, (_, at) => 255 * ((at >> 2) % 2));
  const sceneDepth = grove.regl.texture({ width: WIDTH, height: 1, data });
  const reds = (bytes: Uint8Array) => Array.from({ length: SIDE }, (_, x) => bytes[x * 4]);
  expect(reds(grove.far({ sceneDepth }))).toEqual(Array.from({ length: SIDE }, (_, x) => 255 * (x % 2)));
});

test("a game's shader knows its own pixel, and an outline its width, anywhere", () => {
  const grove = createLargeGrove();
  const fragment =
    'void shade(inout Surface surface) { surface.color.g = step(0.5, fract(gl_FragCoord.x / 2.0)); }';
  const shader = addShader(grove.world, { key: 'stripes', fragment });
  addMaterial(grove.world, grove.spawn({ screenFraction: 0.5 }), {
    shader,
    outline: { color: [1, 0, 0], pixels: 2 },
  });
  expect(meanOf(grove.near(), 1)).toBeCloseTo(0.125, 3);
  expect(grove.far()).toEqual(grove.near());
});
