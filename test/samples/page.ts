import { addEntity, createWorld, removeEntity } from 'bitecs';
import {
  addBillboard,
  addCamera,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  loadSheet,
  type Sheet,
  setCamera,
  setupBillboards,
} from 'bitecs-billboards';
import createREGL from 'regl';
import { getFrame } from '../../components/resources/frames.ts';
import { referenceFor, type Sprite } from './reference.ts';

/** Pixels of background around each frame, where nothing may show. */
const BORDER = 2;
/** In bytes: premultiplying and gamma each round once. */
const TOLERANCE = 3;
/** Between them, they show both colour and alpha. */
const BACKGROUNDS = [255, 0, 102];

const canvas = document.createElement('canvas');
const regl = createREGL({ canvas, extensions: EXTENSIONS, attributes: { antialias: false } });
const world = createWorld();
setupBillboards(world, { capacity: 100 });
const camera = addEntity(world);
addCamera(world, camera, { viewport: canvas });
const BillboardSystem = createBillboardSystem(world);
const RenderSystem = createRenderSystem(world, regl);

function expectSame(what: string, actual: unknown, expected: unknown) {
  const [found, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (found !== wanted) throw new Error(`${what} is ${found}, not ${wanted}`);
}

function picture(grey: number, paint: (context: CanvasRenderingContext2D) => void) {
  const { width, height } = canvas;
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.fillStyle = `rgb(${grey} ${grey} ${grey})`;
  context.fillRect(0, 0, width, height);
  paint(context);
  return { shown: context.canvas, bytes: context.getImageData(0, 0, width, height).data };
}

/** Draws the frame at 1:1 by its own pivot, and returns the picture and its largest difference from the reference. */
function compare(frame: number, sprite: Sprite) {
  const { width, height, anchor } = sprite;
  Object.assign(canvas, { width: width + 2 * BORDER, height: height + 2 * BORDER });
  regl.poll();
  setCamera(world, camera, { orthoHeight: canvas.height });
  const eid = addEntity(world);
  const position = [(anchor.x - 0.5) * width, (0.5 - anchor.y) * height, -10];
  addBillboard(world, eid, { frame, size: height, position });
  let worst = 0;
  const pictures = BACKGROUNDS.map((grey) => {
    regl.clear({ color: [grey / 255, grey / 255, grey / 255, 1], depth: 1 });
    RenderSystem(BillboardSystem(world));
    const drawn = picture(grey, (context) => context.drawImage(canvas, 0, 0));
    const meant = picture(grey, (context) => {
      context.translate(BORDER, BORDER);
      sprite.paint(context);
    });
    drawn.bytes.forEach((byte, at) => (worst = Math.max(worst, Math.abs(byte - meant.bytes[at]))));
    return drawn.shown;
  });
  removeEntity(world, eid);
  return { shown: pictures.at(-1)!, worst };
}

function addToContactSheet(shown: HTMLCanvasElement, caption: string, failed: boolean) {
  const figure = Object.assign(document.createElement('figure'), { className: failed ? 'failed' : '' });
  shown.style.height = `${shown.height > 100 ? 130 : 72}px`;
  figure.append(shown, Object.assign(document.createElement('figcaption'), { textContent: caption }));
  document.body.append(figure);
}

/** Values read from the files by eye, in case the reference and the loaders misread a format alike. */
const KNOWN: Record<string, (sheet: Sheet) => void> = {
  'building1.json'(sheet) {
    const { texels, trim } = getFrame(world, sheet.frame('star4.png'));
    expectSame("star4's size", [texels.width, texels.height], [30, 27]);
    expectSame("star4's top left", [trim[0] * 32, (1 - trim[1] - trim[3]) * 32], [1, 3]);
  },
  'beetle.json'(sheet) {
    expectSame('The ping-pong tag', sheet.animation('Loop'), {
      frames: [0, 1, 2, 1].map((index) => sheet.frame(`beetle ${index}.aseprite`)),
      durations: [0.5, 0.5, 0.5, 0.5],
    });
  },
};

async function check(file: string) {
  const url = new URL(`files/${file}`, location.href);
  const fileName = file.replace(/.*\//, '');
  const isImage = file.endsWith('.png');
  const { sprites, animations } = await referenceFor(url);
  const sheet = await loadSheet(world, url, isImage ? { grid: { columns: 1, rows: 1 } } : {});
  try {
    expectSame(
      'The list of frames',
      sheet.frameNames,
      sprites.map(({ name }) => name),
    );
    let worst = 0;
    for (const sprite of sprites) {
      const { name, width, height, scale } = sprite;
      const frame = getFrame(world, sheet.frame(name));
      const result = compare(frame.id, sprite);
      addToContactSheet(result.shown, isImage ? fileName : name, result.worst > TOLERANCE);
      worst = Math.max(worst, result.worst);
      expectSame(`The size of ${name}`, [frame.width, frame.height], [width / scale, height / scale]);
    }
    if (worst > TOLERANCE) throw new Error(`A pixel is off by ${worst} of 255`);
    for (const [name, names] of Object.entries(animations)) {
      const times = names.map((each) => sprites.find((sprite) => sprite.name === each)!.milliseconds);
      const durations = times[0] === undefined ? undefined : times.map((time) => time! / 1000);
      expectSame(`Animation ${name}`, sheet.animation(name), { frames: names.map(sheet.frame), durations });
    }
    const times = sheet.animation().durations?.map((seconds) => Math.round(seconds * 1000));
    if (sprites[0].milliseconds)
      expectSame(
        'The durations',
        times,
        sprites.map((sprite) => sprite.milliseconds),
      );
    KNOWN[fileName]?.(sheet);
    return `frames ${sprites.length}, animations ${Object.keys(animations).length}, largest error ${worst}/255`;
  } finally {
    sheet.destroy();
  }
}

Object.assign(window, { check });
