import { addEntity, removeComponent, removeEntity } from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import {
  addBillboard,
  addDeclutter,
  addImage,
  addLabel,
  getLabelStores,
  getMarkerStores,
  getStatistics,
  type LabelOptions,
  pick,
  removeImage,
  setCamera,
  touch,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { getFrameTable } from '../../../components/resources/frames.ts';
import { createRandom } from '../../support/random.ts';
import { createStage } from '../../support/stage.ts';

const WIDTH = 240;

function createSign(pixelRatio = 1) {
  const stage = createStage({ pixels: WIDTH, height: 160, camera: { pixelRatio } });
  function write(options: LabelOptions, billboard = {}) {
    const eid = stage.spawn({ position: [0.123, 0.077, -5], ...billboard });
    addLabel(stage.world, eid, options);
    return eid;
  }
  const frames = getFrameTable(stage.world);
  return { ...stage, ...getLabelStores(stage.world), write, frames };
}

/** The red channel of the part of a picture that isn't black. */
function ink(bytes: ArrayLike<number>, width = WIDTH) {
  const reds = Array.from(bytes).filter((_, byte) => byte % 4 === 0);
  const rows = Array.from({ length: reds.length / width }, (_, y) => reds.slice(y * width, (y + 1) * width));
  const inked = Array.from({ length: width }, (_, x) => rows.some((row) => row[x] > 8));
  const hasInk = (row: number[]) => row.some((red) => red > 8);
  return rows
    .slice(rows.findIndex(hasInk), rows.findLastIndex(hasInk) + 1)
    .map((row) => row.slice(inked.indexOf(true), inked.lastIndexOf(true) + 1));
}

/** What a 2D canvas draws by itself. */
function reference(text: string, font: string, scale: number, direction: CanvasDirection = 'ltr') {
  const context = new OffscreenCanvas(WIDTH, 160).getContext('2d', { willReadFrequently: true })!;
  context.setTransform(scale, 0, 0, scale, 20, 90);
  Object.assign(context, { font, direction, fillStyle: '#fff', textAlign: 'left' }).fillText(text, 0, 0);
  const { data } = context.getImageData(0, 0, WIDTH, 160);
  return ink(data.map((byte, index) => (byte * data[index | 3]) / 255));
}

function largestDifference(a: number[][], b: number[][]) {
  expect([a.length, a[0].length]).toEqual([b.length, b[0].length]);
  return Math.max(...a.flatMap((row, y) => row.map((red, x) => Math.abs(red - b[y][x]))));
}

test.each([
  ['Wizard', 1, 'ltr'],
  ['Wizard', 1.5, 'ltr'],
  ['Ỗ̃̃̃ jỵf', 2, 'ltr'],
  ['नमस्ते 🙂', 2, 'ltr'],
  ['abc שלום!', 1, 'ltr'],
  ['1. שלום abc!', 1, 'rtl'],
  ['مرحبا!', 3, 'rtl'],
] as const)('"%s" at pixel ratio %d is what a canvas draws, pixel for pixel', (text, ratio, direction) => {
  const { write, draw } = createSign(ratio);
  const font = 'italic 18px serif';
  write({ text, font });
  expect(largestDifference(ink(draw()), reference(text, font, ratio, direction))).toBeLessThan(5);
});

test('it is drawn anew when the pixel ratio changes', () => {
  const { world, camera, write, draw } = createSign();
  write({ text: 'Zoom' });
  draw();
  setCamera(world, camera, { pixelRatio: 2 });
  expect(largestDifference(ink(draw()), reference('Zoom', '16px sans-serif', 2))).toBeLessThan(5);
});

test('lines break, wrap and align', () => {
  const { world, write, draw } = createSign();
  const eid = write({ text: 'HHHH\r\nH', font: '16px monospace' });
  const pictureOf = (options: LabelOptions) => (addLabel(world, eid, options), ink(draw()));
  const thirds = (['left', 'center', 'right'] as const).map((align) => {
    const foot = pictureOf({ align }).at(-1)!;
    return Math.floor((3 * foot.findIndex((red) => red > 8)) / foot.length);
  });
  expect(thirds).toEqual([0, 1, 2]);
  expect(pictureOf({ text: 'one two,\n(three)\nfour' })).toEqual(
    pictureOf({ text: 'one two, (three) four', maxWidth: 85 }),
  );
});

test('outline, background and a size in the world', () => {
  const { world, write, render, Billboard } = createSign();
  const eid = write({
    text: 'I',
    font: 'bold 40px sans-serif',
    outline: 'red',
    background: 'blue',
    padding: 4,
  });
  expect(render()[78]).toMatch(/^\.+b+m?r+w+r+m?b+\.+$/);
  expect(pick(world, 122, 78)?.eid).toBe(eid);
  const pixels = Billboard.height[eid];
  addLabel(world, eid, { unitsPerPixel: 0.125 });
  // At this depth a pixel is 1/16 unit.
  expect(render().filter((row) => row[122] !== '.').length).toBe(2 * pixels);
});

test.each([false, true])(
  "a change of text uploads that label's pixels and no others (static: %s)",
  (isStatic) => {
    const { write, draw, Label, RenderSystem, frames } = createSign();
    for (let count = 0; count < 200; count++) write({ text: `Bystander ${count}` }, { layers: 0 });
    const eid = write({ text: 'Before' }, { static: isStatic });
    draw();
    draw();
    const steady = RenderSystem.statistics.bytesUploaded;
    Label.text[eid] = 'After all';
    expect(largestDifference(ink(draw()), reference('After all', '16px sans-serif', 1))).toBeLessThan(5);
    expect(RenderSystem.statistics.bytesUploaded - steady).toBeLessThan(80 * 32 * 4 * 1.5);
    expect(frames.byId.size).toBe(202);
  },
);

test('labels that look alike share an image, which is freed with the last of them', () => {
  const { world, write, draw, Label, Billboard, frames } = createSign();
  const ids = [1, 2, 3].map(() => write({ text: '-10' }));
  draw();
  expect(frames.byId.size).toBe(2);
  Label.text[ids[0]] = 25 as never;
  draw();
  expect(new Set(ids.map((eid) => Billboard.frame[eid])).size).toBe(2);
  for (let tick = 0; tick < 30; tick++) {
    ids.forEach((eid, index) => (Label.text[eid] = '9'.repeat((tick + index * tick) % 7)));
    draw();
    expect(frames.byId.size).toBe(1 + new Set(ids.map((eid) => Label.text[eid])).size);
    expect(getStatistics(world).skipped).toBe(0);
  }
  for (const eid of ids) removeEntity(world, eid);
  expect(ink(draw())).toEqual([]);
  expect(frames.byId.size).toBe(1);
});

test('a loaded snapshot shows the same text', () => {
  const [saved, loaded] = [createSign(), createSign()];
  const componentsOf = ({ world, Transform, Billboard, Label }: typeof saved) => [
    Transform,
    Billboard,
    Label,
    getMarkerStores(world).Marker,
  ];
  const eid = saved.write({ text: 'Ünïcödé 🙂\nשלום', outline: 'red' });
  const picture = saved.draw();
  loaded.write({ text: 'Another' }, { layers: 0 });
  loaded.draw();
  const snapshot = createSnapshotSerializer(saved.world, componentsOf(saved), new ArrayBuffer(1e4))([eid]);
  createSnapshotDeserializer(loaded.world, componentsOf(loaded))(snapshot);
  expect(ink(loaded.draw())).toEqual(ink(picture));
});

test('a font that arrives late replaces the fallback', async () => {
  const { write, draw } = createSign();
  write({ text: 'iiii', font: '16px Late, serif' });
  const fallback = ink(draw());
  const names = ['DejaVu Sans Mono', 'Liberation Mono', 'Courier New', 'Menlo'];
  const face = await new FontFace('Late', names.map((name) => `local("${name}")`).join()).load();
  document.fonts.add(face);
  expect(ink(draw())[0].length).toBeGreaterThan(fallback[0].length * 1.3);
  document.fonts.delete(face);
});

test('a font that loads with no event, as in Safari, replaces the fallback, and so does one swapped for it', async () => {
  const { write, draw } = createSign();
  const silence = (event: Event) => event.stopImmediatePropagation();
  document.fonts.addEventListener('loadingdone', silence, { capture: true });
  const source = 'local("DejaVu Sans Mono"), local("Liberation Mono"), local("Courier New"), local("Menlo")';
  const unused = await new FontFace('Unused', source).load();
  const face = new FontFace('Quiet', source);
  document.fonts.add(face);
  write({ text: 'iiii', font: '16px Quiet, serif' }, { static: true });
  draw();
  await face.load();
  const wide = ink(draw())[0].length;
  document.fonts.delete(face);
  document.fonts.add(unused);
  expect(wide).toBeGreaterThan(ink(draw())[0].length * 1.3);
  document.fonts.delete(unused);
  document.fonts.removeEventListener('loadingdone', silence, { capture: true });
});

test('text wider than a page is drawn whole, at a lower resolution', () => {
  const { world, write, draw, Billboard } = createSign(2);
  const eid = write({ text: 'H'.repeat(1000), font: '10px monospace' });
  expect(ink(draw())[0].length).toBeGreaterThan(WIDTH - 9);
  expect(Billboard.width[eid]).toBeGreaterThan(5000);
  expect(getStatistics(world).skipped).toBe(0);
});

test.each([
  ['padding', NaN],
  ['font', 'large'],
  ['color', 'reddish'],
  ['unitsPerPixel', NaN],
  ['text', 'x'.repeat(5000)],
] as const)(
  'a bad %s is refused by the call, and hides the label if it is written directly',
  (name, value) => {
    const { world, write, draw, Label } = createSign();
    const eid = write({ text: 'Fine' });
    const picture = ink(draw());
    expect(() => addLabel(world, eid, { [name]: value })).toThrow(name);
    expect(ink(draw())).toEqual(picture);
    const column: unknown[] = Label[name] as never;
    column[eid] = value;
    expect([ink(draw()), getStatistics(world).skipped]).toEqual([[], 1]);
    column[eid] = name === 'text' ? 'Fine' : column[0];
    expect(ink(draw())).toEqual(picture);
  },
);

test('the label may come before the billboard', () => {
  const { world, draw } = createSign();
  const eid = addEntity(world);
  addLabel(world, eid, { text: 'First' });
  addBillboard(world, eid, { position: [1, 1, -5], pivot: [0.5, 0] });
  expect(largestDifference(ink(draw()), reference('First', '16px sans-serif', 1))).toBeLessThan(5);
});

test('a label that is no billboard any more leaves no image to the next owner of its id', () => {
  const { world, write, draw, spawn, Billboard } = createSign();
  const eid = write({ text: 'Gone' });
  draw();
  removeComponent(world, eid, Billboard);
  draw();
  removeEntity(world, eid);
  expect(spawn()).toBe(eid);
  expect([Billboard.frame[eid], Billboard.width[eid], Billboard.height[eid]]).toEqual([0, 1, 1]);
});

test.each([false, true])('removing Label leaves a plain billboard (static: %s)', (isStatic) => {
  const { world, write, draw, Label, Billboard, frames } = createSign();
  const [plain, pictured] = ['One', 'Two'].map((text) => write({ text }, { static: isStatic }));
  const picture = draw();
  const frame = addImage(world, { width: 1, height: 1, data: [255, 0, 0, 255] });
  addBillboard(world, pictured, { frame, size: 9 });
  for (const eid of [plain, pictured]) removeComponent(world, eid, Label);
  draw();
  const rowOf = (eid: number) => [Billboard.frame[eid], Billboard.width[eid], Billboard.height[eid]];
  expect([rowOf(plain), rowOf(pictured)]).toEqual([
    [0, 1, 1],
    [frame, 9, 9],
  ]);
  expect([getStatistics(world).skipped, frames.byId.size]).toEqual([0, 2]);
  addLabel(world, [plain, pictured], { text: 'Two' });
  Label.text[plain] = 'One';
  expect(draw()).toEqual(picture);
});

test('Static labels show what moving ones do, whatever happens to them', () => {
  const [mixed, moving] = [true, false].map((usesStatic) => {
    const { world, camera, write, draw, Label, Billboard, frames } = createSign();
    const random = createRandom(3);
    const below = (count: number) => Math.floor(random(0, count));
    const options = () => ({ static: random() < 0.7 && usesStatic });
    const ids = Array.from({ length: 8 }, () => write({ text: 'x' }, options()));
    const changes = [
      (eid: number) => (Label.text[eid] = 'W'.repeat(below(5))),
      (eid: number) => ((Label.padding[eid] = below(3)), touch(world, eid)),
      (eid: number) => addLabel(world, eid, { font: `${10 + below(3)}px serif` }),
      (eid: number) => addBillboard(world, eid, options()),
      (eid: number) => removeComponent(world, eid, Label),
      (eid: number) => (removeEntity(world, eid), write({ text: 'y' }, options())),
      () => setCamera(world, camera, { pixelRatio: [1, 1.01, 2][below(3)] }),
    ];
    return Array.from({ length: 150 }, () => {
      for (let count = below(4); count > 0; count--) changes[below(changes.length)](ids[below(ids.length)]);
      draw();
      return [frames.byId.size, getStatistics(world).skipped, ids.map((eid) => Billboard.width[eid])].join();
    });
  });
  expect(mixed).toEqual(moving);
});

test("a label's image can't be taken from it", () => {
  const { world, write, draw, Billboard } = createSign();
  const eid = write({ text: 'Mine' });
  const picture = draw();
  expect(() => removeImage(world, Billboard.frame[eid])).toThrow('belongs to a label');
  expect(draw()).toEqual(picture);
});

test.each([false, true])(
  'a label that grows over another hides it in the same tick (static: %s)',
  (isStatic) => {
    const { world, write, draw, Label } = createSign();
    const [town, village] = [0, 3].map((x) =>
      write({ text: 'Ely' }, { position: [x, 0, -5], static: isStatic }),
    );
    addDeclutter(world, town, { priority: 1 });
    addDeclutter(world, village);
    const alone = (text: string) => reference(text, '16px sans-serif', 1);
    expect(ink(draw())[0].length).toBeGreaterThan(alone('Ely')[0].length + 40);
    Label.text[town] = 'Peterborough';
    expect(largestDifference(ink(draw()), alone('Peterborough'))).toBeLessThan(5);
  },
);
