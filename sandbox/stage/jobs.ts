import type { Stage } from './stage.ts';

export interface Job {
  /** Aborts when a newer job takes this one's place. */
  signal: AbortSignal;
  /** Moves the progress bar, lets the page breathe if it is time to, and throws once the job is aborted. */
  step: (label: string, fraction: number) => Promise<void>;
  /** Only moves the bar. */
  show: (label: string, fraction: number) => void;
}

type StartJob = (work: (job: Job) => Promise<void>) => void;

const SLICE_MS = 16;

/** Runs long work under the progress bar, one job at a time. An error becomes the page's message. */
export function createJobs({ canvas, clock, showProgress, showMessage }: Stage): StartJob {
  let newest = new AbortController();
  let queue = Promise.resolve();

  return (work) => {
    newest.abort();
    newest = new AbortController();
    const { signal } = newest;
    let sliceEnd = performance.now() + SLICE_MS;

    async function step(label: string, fraction: number): Promise<void> {
      if (performance.now() > sliceEnd) {
        showProgress(label, fraction);
        await new Promise((resolve) => setTimeout(resolve));
        sliceEnd = performance.now() + SLICE_MS;
      }
      signal.throwIfAborted();
    }

    clock.busy = true;
    canvas.ariaBusy = 'true';
    showMessage();
    queue = queue.then(async () => {
      try {
        signal.throwIfAborted();
        await work({ signal, step, show: showProgress });
      } catch (error) {
        if (!signal.aborted) showMessage(error instanceof Error ? error.message : String(error));
      }
      if (signal.aborted) return;
      clock.busy = false;
      showProgress();
    });
  };
}
