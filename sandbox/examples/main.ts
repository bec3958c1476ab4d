import type { DrawFrame } from './scenery.ts';

interface Example {
  start(canvas: HTMLCanvasElement): DrawFrame;
}

const examples: Record<string, () => Promise<Example>> = {
  'own-stores': () => import('./own-stores.ts'),
  'three-scene': () => import('./three-scene.ts'),
  'three-objects': () => import('./three-objects.ts'),
  'own-regl': () => import('./own-regl.ts'),
  'own-webgl2': () => import('./own-webgl2.ts'),
  'split-screen': () => import('./split-screen.ts'),
  stereo: () => import('./stereo.ts'),
  'shadow-pass': () => import('./shadow-pass.ts'),
  projections: () => import('./projections.ts'),
  'two-worlds': () => import('./two-worlds.ts'),
  'context-loss': () => import('./context-loss.ts'),
  saving: () => import('./saving.ts'),
  networking: () => import('./networking.ts'),
  worker: () => import('./worker.ts'),
  'clean-up': () => import('./clean-up.ts'),
};

const names = Object.keys(examples);
const chosen = names.find((name) => location.search === `?${name}`) ?? names[0];
for (const name of names) {
  const link = Object.assign(document.createElement('a'), { href: `?${name}`, textContent: name });
  if (name === chosen) link.ariaCurrent = 'page';
  document.querySelector('nav')?.append(link);
}

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const drawFrame = (await examples[chosen]()).start(canvas);
const startTime = await new Promise(requestAnimationFrame);
for (let time = startTime; ; time = await new Promise(requestAnimationFrame)) {
  await drawFrame((time - startTime) / 1000);
  canvas.ariaBusy = 'false';
}
