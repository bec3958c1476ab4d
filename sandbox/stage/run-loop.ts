import type { Stage } from './stage.ts';

export interface Steps {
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
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * ratio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return coarse;
}

const smooth = (mean: number, ms: number, tickMs: number): number =>
  mean + (ms - mean) * Math.min(tickMs / READOUT_MS, 0.5);

export function runLoop(stage: Stage, { update, draw }: Steps): void {
  const { canvas, regl, world, clock, report, BillboardSystem, RenderSystem } = stage;
  let last = performance.now();
  let [reportAt, cpuMs, coarse, rested] = [0, 0, false, true];

  function tick(): void {
    const now = performance.now();
    const tickMs = now - last;
    // A slow driver would starve a long job, so it draws only now and then.
    if (clock.busy && clock.frameMs > SLOW_MS && tickMs < 1500 + clock.frameMs * 4) {
      rested = true;
      requestAnimationFrame(tick);
      return;
    }
    if (!rested) clock.frameMs = smooth(clock.frameMs, tickMs, tickMs);
    [last, rested] = [now, false];
    clock.realDelta = Math.min(tickMs / 1000, LONGEST_TICK);
    clock.delta = clock.realDelta * clock.speed;
    clock.time += clock.delta;

    coarse = fitCanvas(stage, coarse, now);
    update();
    BillboardSystem(world);
    regl.poll();
    regl.clear({ color: [0, 0, 0, 1], depth: 1 });
    draw();
    cpuMs = smooth(cpuMs, performance.now() - now, tickMs);

    if (now > reportAt) {
      reportAt = now + READOUT_MS;
      report('Frame', `${clock.frameMs.toFixed(1)} ms`);
      report('CPU', `${cpuMs.toFixed(1)} ms`);
      report('Visible', RenderSystem.statistics.visible);
      report('Draws', RenderSystem.statistics.draws);
    }
    canvas.ariaBusy = String(clock.busy);
    requestAnimationFrame(tick);
  }

  // The time in a hidden tab is no frame's.
  document.addEventListener('visibilitychange', () => {
    rested = true;
  });
  requestAnimationFrame(tick);
}
