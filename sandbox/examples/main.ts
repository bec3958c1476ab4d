import { highlight } from 'sugar-high';
import { append } from '../stage/dom.ts';
import { createPage } from '../stage/page.ts';
import { EXAMPLES } from './catalog.ts';
import type { DrawFrame } from './scenery.ts';

interface Example {
  start(canvas: HTMLCanvasElement): DrawFrame;
}

const modules = import.meta.glob<Example>(['./*.ts', '!./{catalog,scenery,worker-side}.ts']);
const sources = import.meta.glob<string>('./*.{ts,glsl}', { query: '?raw', import: 'default' });

const names = Object.keys(EXAMPLES);
const chosen = names.find((name) => new URLSearchParams(location.search).has(name)) ?? names[0];
const { caption, also = [] } = EXAMPLES[chosen];
const { canvas, panel, readout } = createPage();

for (const [name, { title }] of Object.entries(EXAMPLES))
  append(readout, 'a', {
    href: `?${name}`,
    textContent: title,
    ariaCurrent: name === chosen ? 'page' : null,
  });
(document.querySelector('#caption') as HTMLElement).textContent = caption;

const files = [`${chosen}.ts`, ...also];
for (const file of [...files, 'scenery.ts', 'viewer.ts']) {
  const details = append(panel, 'details', { open: files.includes(file) });
  append(details, 'summary', { textContent: `sandbox/examples/${file}` });
  append(details, 'pre', { innerHTML: highlight(await sources[`./${file}`]()) });
}

canvas.height = Math.ceil(canvas.clientHeight * devicePixelRatio);
canvas.width = canvas.height * 2;
const drawFrame = (await modules[`./${chosen}.ts`]()).start(canvas);
const startTime = await new Promise(requestAnimationFrame);
for (let time = startTime; ; time = await new Promise(requestAnimationFrame)) {
  drawFrame((time - startTime) / 1000);
  canvas.ariaBusy = 'false';
}
