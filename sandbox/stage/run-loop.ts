import type { Stage } from './stage.ts';
import { createVisibleCount } from './visible-count.ts';

interface Steps {
  /** The scene's own systems, before BillboardSystem. */
  update: () => void;
  /** Its scenery, and RenderSystem. */
  draw: () => void;
}

/** Frames longer than this are worth sparing. */
export const SLOW_MS = 50;
const LONGEST_TICK = 0.25;
const READOUT_MS = 250;

/** Where frames are slow, a moving camera gets a quarter of the pixels, and a still one gets them all. */
function fitCanvas({ canvas, clock }: Stage, isCoarse: boolean, now: number): boolean {
  const coarse = now - clock.movedAt < 300 + clock.frameMs && (isCoarse || clock.frameMs > SLOW_MS);
  const ratio = devicePixelRatio / (coarse ? 2 : 1);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(
    (side) => Math.round(side * ratio) || 1,
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return coarse;
}

const smooth = (mean: number, ms: number, tickMs: number): number =>
  mean + (ms - mean) * Math.min(tickMs / READOUT_MS, 0.5);

export function runLoop(stage: Stage, { update, draw }: Steps): void {
  const { canvas, regl, world, clock, reportCost, BillboardSystem, RenderSystem } = stage;
  const countVisible = createVisibleCount(stage);
  let [tickedAt, drawnAt] = [performance.now(), performance.now()];
  let [reportAt, cpuMs, coarse, rested] = [0, 0, false, true];

  function onFrame(): void {
    if (regl._gl.isContextLost()) return;
    // A collapsed window has no aspect for a lens.
    if (canvas.clientWidth > 0 && canvas.clientHeight > 0) tick();
    else rested = true;
    requestAnimationFrame(onFrame);
  }

  function tick(): void {
    const now = performance.now();
    const tickMs = now - tickedAt;
    tickedAt = now;
    if (!rested) clock.frameMs = smooth(clock.frameMs, tickMs, tickMs);
    clock.realDelta = Math.min(tickMs / 1000, LONGEST_TICK);
    clock.delta = clock.realDelta * clock.speed;
    clock.time += clock.delta;
    // Slow frames would starve a long job, so they come only now and then, unless the camera moves.
    rested =
      clock.busy &&
      clock.frameMs > SLOW_MS &&
      clock.movedAt < drawnAt &&
      now - drawnAt < 1500 + clock.frameMs * 4;

    if (!rested) coarse = fitCanvas(stage, coarse, now);
    update();
    BillboardSystem(world);
    if (!rested) drawFrame(now, tickMs);
  }

  function drawFrame(now: number, tickMs: number): void {
    drawnAt = now;
    regl.poll();
    regl.clear({ color: [0, 0, 0, 1], depth: 1 });
    draw();
    canvas.ariaBusy = String(clock.busy);
    cpuMs = smooth(cpuMs, performance.now() - now, tickMs);
    if (now < reportAt) return;
    reportAt = now + READOUT_MS;
    reportCost('Frame', `${clock.frameMs.toFixed(1)} ms`);
    reportCost('CPU', `${cpuMs.toFixed(1)} ms`);
    reportCost('Draws', RenderSystem.statistics.draws);
    countVisible();
  }

  // The time in a hidden tab is no frame's.
  document.addEventListener('visibilitychange', () => {
    rested = true;
  });
  requestAnimationFrame(onFrame);
}
