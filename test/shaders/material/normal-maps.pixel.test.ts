import { addImage, addMaterial, addSheet, loadSheet, replaceImage, setSunlight } from 'bitecs-billboards';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createFlatStage, plain, rangeOf } from '../../support/flat-stage.ts';
import { BLACK, WHITE } from '../../support/stage.ts';

const PAPER = [255, 255, 255, 255];
const [RIGHT, UP] = [
  [255, 128, 128, 255],
  [128, 255, 128, 255],
];
/** Its left texel points up, and its right one right. */
const normals = { width: 2, height: 1, data: [...UP, ...RIGHT] };

function createLitStage(direction: number[], pixels = 2) {
  const stage = createFlatStage(pixels);
  setSunlight(stage.world, { direction, color: WHITE, ambient: BLACK });
  function show(frame: number, billboard = {}) {
    addMaterial(stage.world, stage.put(0, 0, { frame, size: 2, ...billboard }), { lit: true, normal: 'up' });
    return stage.render();
  }
  return { ...stage, show };
}

test.each([
  [[1, 0, 0], {}, ['.w', '.w']],
  [[0, 1, 0], {}, ['w.', 'w.']],
  [[-1, 0, 0], { scale: [-1, 1, 1] }, ['w.', 'w.']],
  [[0, 1, 0], { roll: Math.PI / 2 }, ['ww', '..']],
  [[-1, 0, 0], { roll: Math.PI / 2, static: true }, ['..', 'ww']],
])('with the sun at %j and %o, it lights %j', (direction, billboard, picture) => {
  const { world, show } = createLitStage(direction);
  expect(show(addImage(world, plain(2, 1, PAPER), { normals, filter: 'nearest' }), billboard)).toEqual(
    picture,
  );
});

test.each([
  [64, 64],
  [37, 21],
  [8, 64],
])('a %i×%i image and its normal map never bleed into each other', (width, height) => {
  const stage = createLitStage([1, 0, 0], 16);
  const frame = addImage(stage.world, plain(width, height, [0, 255, 0, 255]), {
    normals: plain(width, height, RIGHT),
  });
  for (const size of [1, 3, 16]) {
    stage.show(frame, { size, position: [0.5, 0.5, -size] });
    expect(rangeOf(stage.read(), 0)).toEqual([0, 0]);
    expect(stage.color({}, 8, 7)[1]).toBeGreaterThan(0.98);
  }
});

test('replaceImage gives and takes a normal map, and a wrong one is refused', () => {
  const stage = createLitStage([1, 0, 0]);
  const image = plain(2, 1, PAPER);
  const frame = addImage(stage.world, image, { filter: 'nearest' });
  replaceImage(stage.world, frame, image, { normals });
  expect(stage.show(frame)).toEqual(['.w', '.w']);
  expect(() => replaceImage(stage.world, frame, plain(3, 1, PAPER), { normals })).toThrow(
    /is 2×1 px. Give one of 3×1/,
  );
  const wide = plain(2049, 1, PAPER);
  expect(() => addImage(stage.world, wide, { normals: wide })).toThrow(/at most 2048/);
  replaceImage(stage.world, frame, image);
  expect(stage.render()).toEqual(['..', '..']);
});

/** The frame lies turned clockwise, with its left texel on top. */
const description = {
  frames: { knight: { frame: { x: 0, y: 0, w: 2, h: 1 }, rotated: true } },
  meta: { app: 'https://www.codeandweb.com/texturepacker', image: 'a.png', normal_map: 'a_n.png' },
};
const files = { 'a.png': plain(1, 2, PAPER), 'a_n.png': { ...normals, width: 1, height: 2 } };

test.each([{ images: files }, { image: files['a.png'], normals: files['a_n.png'] }])(
  "a sheet's rotated frame has it upright",
  (data) => {
    const { world, show } = createLitStage([1, 0, 0]);
    expect(show(addSheet(world, 'a.json', { description, ...data }, { filter: 'nearest' }).frame(0))).toEqual(
      ['.w', '.w'],
    );
  },
);

test('loadSheet fetches it, and loads without it if it is missing', async () => {
  const urls: Record<string, string> = {};
  for (const [name, { width, height, data }] of Object.entries(files)) {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    canvas.getContext('2d')?.putImageData(new ImageData(Uint8ClampedArray.from(data), width), 0, 0);
    urls[name] = canvas.toDataURL();
  }
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  async function load() {
    const { world, show } = createLitStage([1, 0, 0]);
    const url = `data:application/json,${encodeURIComponent(JSON.stringify(description))}`;
    return show((await loadSheet(world, url, { filter: 'nearest', resolve: (name) => urls[name] })).frame(0));
  }
  expect(await load()).toEqual(['.w', '.w']);
  delete urls['a_n.png'];
  expect(await load()).toEqual(['..', '..']);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/without its normal map.*a_n.png/)]]);
});
