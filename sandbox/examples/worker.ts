import type { DrawFrame } from './scenery.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const worker = new Worker(new URL('./worker-side.ts', import.meta.url), { type: 'module' });
  const offscreen = canvas.transferControlToOffscreen();
  worker.postMessage(offscreen, [offscreen]);

  return (seconds) =>
    new Promise((resolve, reject) => {
      worker.onmessage = () => resolve();
      worker.onerror = reject;
      worker.postMessage(seconds);
    });
}
