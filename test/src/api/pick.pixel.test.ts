import { addMarker, addStretch, Blend, Facing, pick, pickRectangle } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createRandom } from '../../support/random.ts';
import { createStage } from '../../support/stage.ts';

const SIDE = 64;
const COUNT = 60;

/** Quads of every kind, each with its id in its red channel. Some share a place, so that they tie. */
function createJumble(seed: number, orthographic: boolean) {
  const camera = { near: 3, far: 9, ...(orthographic && { orthoHeight: 10 }) };
  const stage = createStage({ pixels: SIDE, camera });
  const random = createRandom(seed);
  const oneOf = <Choice>(choices: Choice[]) => choices[Math.floor(random(0, choices.length))];
  const holed = (x: number, y: number) => [255, 255, 255, (x + 2 * y) % 3 ? 255 : 0];
  const frames = [
    0,
    stage.image(3, 3, holed, { filter: 'nearest' }),
    stage.image(2, 3, holed, { filter: 'nearest', trim: { x: 2, y: 0, width: 4, height: 4 } }),
  ];
  let position = [0, 0, -5];
  for (let count = 0; count < COUNT; count++) {
    const isTwin = random() < 0.25;
    if (!isTwin) position = [random(-4, 4), random(-4, 4), random(-9, -3)];
    const blend = isTwin ? Blend.Alpha : oneOf([Blend.Alpha, Blend.Alpha, Blend.Cutout, Blend.Opaque]);
    const eid = stage.spawn({
      position,
      blend,
      frame: blend === Blend.Opaque ? 0 : oneOf(frames),
      size: [random(1, 3), random(1, 3)],
      scale: [oneOf([1, -1]), oneOf([1, -1]), 1],
      pivot: [random(), random()],
      roll: random(0, 6),
      // Coplanar with a solid quad, the depth test would be down to rounding.
      facing: isTwin || blend !== Blend.Alpha ? Facing.None : oneOf(Object.values(Facing)),
      rotation: [random(-1, 1), random(-1, 1), random(-1, 1), 2],
      axis: [random(), 1, 0],
      sortBias: oneOf([0, 0, 2, -2]),
      opacity: oneOf([1, 1, 1, 1, 0]),
      static: random() < 0.3,
    });
    stage.Billboard.red[eid] = eid / 255;
    if (random() < 0.3)
      addMarker(stage.world, eid, { onTop: random() < 0.3, depthOffset: random(-1, 1), pixelOffset: [3, 0] });
    if (random() < 0.2) addStretch(stage.world, eid, { velocity: [random(-9, 9), 5, 5] });
  }
  return stage;
}

test.each(
  [1, 2, 3, 4].flatMap(
    (seed) =>
      [
        [seed, false],
        [seed, true],
      ] as const,
  ),
)(
  'a pick names the billboard whose colour the pixel has (seed %d, orthographic: %s)',
  (seed, orthographic) => {
    const { world, draw } = createJumble(seed, orthographic);
    const drawn = draw().filter((_, byte) => byte % 4 === 0);
    expect(new Set(drawn).size).toBeGreaterThan(COUNT / 3);
    const wrong = [...drawn.keys()].filter((pixel) => {
      const [x, y] = [(pixel % SIDE) + 0.5, Math.floor(pixel / SIDE) + 0.5];
      // The rasteriser rounds corners to a sixteenth of a pixel, which decides pixels that an edge runs through.
      const tries = [
        [0, 0],
        [0.1, 0],
        [-0.1, 0],
        [0, 0.1],
        [0, -0.1],
      ];
      return !tries.some(([right, down]) => (pick(world, x + right, y + down)?.eid ?? 0) === drawn[pixel]);
    });
    expect(wrong).toEqual([]);

    const topRows = pickRectangle(world, 0, 0, SIDE, 20);
    const missed = drawn.subarray(0, SIDE * 19).filter((eid) => eid && !topRows.includes(eid));
    expect([...missed]).toEqual([]);
  },
);

test.each([Blend.Alpha, Blend.Opaque])('of twins, the higher id is drawn and picked (blend %d)', (blend) => {
  const stage = createStage();
  const ids = [
    [1, 0, 0],
    [0, 1, 0],
  ].map((color) => stage.spawn({ screenFraction: 1, color, blend }));
  expect([stage.render()[1][1], pick(stage.world, 1.5, 1.5)?.eid]).toEqual(['g', ids[1]]);
});

test("a pick takes a canvas's CSS pixels", () => {
  const stage = createStage({ pixels: 40 });
  stage.canvas.style.cssText = 'width: 20px; height: 20px';
  document.body.append(stage.canvas);
  const eid = stage.spawn({ position: [0.5, 0.5, -1], size: 0.2, facing: Facing.View });
  stage.draw();
  expect([pick(stage.world, 15, 5)?.eid, pick(stage.world, 10, 10)]).toEqual([eid, null]);
  stage.canvas.remove();
});
