import type { DrawFrame } from './scenery.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const worker = new Worker(new URL('./worker-side.ts', import.meta.url), { type: 'module' });
  const offscreen = canvas.transferControlToOffscreen();
  worker.postMessage(offscreen, [offscreen]);

  canvas.addEventListener('click', () => {
    worker.postMessage('The page is blocked');
    const until = performance.now() + 2000;
    while (performance.now() < until);
    worker.postMessage('The page is free again');
  });

  // The worker has a loop of its own.
  return () => {};
}
