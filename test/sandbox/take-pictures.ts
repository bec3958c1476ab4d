// Writes docs/pictures from the sandbox: `npm run pictures`, or `npm run pictures -- forest game` for some.
import { mkdir, writeFile } from 'node:fs/promises';
import { openSandbox, pointsAlong, type Visit, visit } from './visit.ts';

const MOST_BYTES = 190_000;
const VIEWPORT = { width: 1280, height: 720 };

const PICTURES: Record<string, { page: string; pose?: (scene: Visit) => Promise<void> }> = {
  forest: { page: 'index' },
  'blend-modes': { page: 'blend-modes' },
  campfire: { page: 'campfire' },
  crowd: {
    page: 'crowd',
    async pose(scene) {
      await scene.type('Speed', 0);
      await scene.page.mouse.click(...(await scene.findTarget(pointsAlong([0.5, 0.7], [0.8, 0.7]))));
    },
  },
  impostors: { page: 'impostors' },
  game: {
    page: 'game',
    async pose(scene) {
      await scene.type('Speed', 0);
      const toadstool = await scene.findTarget(pointsAlong([0.3, 0.7], [0.55, 0.7]));
      await scene.page.mouse.click(...toadstool, { clickCount: 3 });
      // Long enough, at a software driver's pace, for it to be half dissolved.
      await scene.type('Speed', 0.6);
      await scene.type('Speed', 0);
    },
  },
  'three-game': {
    page: 'three-game',
    async pose(scene) {
      await scene.type('Speed', 0);
      await scene.type('Walk', 0.19);
    },
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES);
const unknown = names.find((name) => !Object.hasOwn(PICTURES, name));
if (unknown)
  throw new Error(`There is no picture "${unknown}". Choose from ${Object.keys(PICTURES).join(', ')}.`);

await mkdir('docs/pictures', { recursive: true });
const site = await openSandbox();
try {
  for (const name of names) {
    const scene = await visit(site, `${PICTURES[name].page}.html?fine`, { viewport: VIEWPORT });
    await PICTURES[name].pose?.(scene);
    if (scene.errors.length > 0) throw new Error(`${name}: ${scene.errors.join('\n')}`);
    // Without the links, the controls and the readout, whose times are only this machine's.
    const content = 'body { grid-template: "view" 1fr / 1fr } body > :not(main) { display: none !important }';
    await scene.page.addStyleTag({ content });
    await scene.frames();
    let jpeg: Buffer;
    let quality = 94;
    do jpeg = await scene.page.screenshot({ type: 'jpeg', quality: (quality -= 8) });
    while (jpeg.length > MOST_BYTES);
    await writeFile(`docs/pictures/${name}.jpg`, jpeg);
    console.log(`docs/pictures/${name}.jpg: ${Math.round(jpeg.length / 1000)} KB`);
    await scene.page.close();
  }
} finally {
  await site.close();
}
