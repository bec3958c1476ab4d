import { isDriver, readRendererName } from '../browser/renderer.ts';
import { formatMarkdown, round } from './format-outcome.ts';
import { IN_GPU_TIME } from './judge.ts';
import type { Race } from './race.ts';
import { phoneRaces } from './races/phone.ts';
import { type Realm, runRace } from './referee.ts';

const runButton = document.querySelector<HTMLButtonElement>('#run')!;
const copyButton = document.querySelector<HTMLButtonElement>('#copy')!;
const setting = document.querySelector('#setting')!;
const progress = document.querySelector('progress')!;
const status = document.querySelector('output')!;
const table = document.querySelector('table')!;

const askedFrames = Number(new URLSearchParams(location.search).get('frames'));
const frames = Number.isInteger(askedFrames) && askedFrames > 0 ? askedFrames : undefined;
const renderer = readRendererName();
let wasHidden = false;

async function openRealm(): Promise<Realm> {
  const frame = Object.assign(document.createElement('iframe'), { src: 'realm/', hidden: true });
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
  const { runner } = frame.contentWindow as unknown as {
    runner?: Record<string, (...values: unknown[]) => never>;
  };
  return {
    async call(name, ...values) {
      // Lets the page answer its visitor between turns.
      await new Promise((resolve) => setTimeout(resolve));
      if (!runner) throw new Error('The race did not load. Is the server still running?');
      return runner[name](...values);
    },
    close: async () => frame.remove(),
  };
}

/** The race's rows of the table. One that can't be trusted has the reason in place of its times. */
async function measure(race: Race): Promise<string[][]> {
  wasHidden = document.hidden;
  try {
    const { figures, faults } = await runRace(race, { openRealm, frames });
    if (wasHidden) faults.push('The tab was hidden, which slows it down.');
    if (faults.length > 0) return [[race.name, faults.join(' ')]];
    // A software driver answers timer queries too, but with a fraction of its work.
    const shown = figures.filter(({ label }) => isDriver('gpu', renderer) || !label.endsWith(IN_GPU_TIME));
    return shown.map(({ label, times, value }) => [
      label.endsWith(IN_GPU_TIME) ? race.name.replace(/whole$/, 'GPU') : race.name,
      ...[...times!, value].map(round),
    ]);
  } catch (error) {
    return [[race.name, (error as Error).message]];
  }
}

function showRow(texts: string[]) {
  const row = table.tBodies[0].insertRow();
  for (const text of texts) row.insertCell().textContent = text;
  if (texts.length === 2) row.cells[1].colSpan = 3;
  table.hidden = false;
}

async function runAll() {
  runButton.disabled = copyButton.hidden = table.hidden = true;
  table.tBodies[0].replaceChildren();
  progress.max = phoneRaces.length;
  for (const [index, race] of phoneRaces.entries()) {
    progress.value = index;
    status.value = `${index + 1} of ${phoneRaces.length}: ${race.name}…`;
    (await measure(race)).forEach(showRow);
  }
  progress.value = progress.max;
  status.value = 'Done.';
  runButton.disabled = copyButton.hidden = false;
}

function copyResults() {
  const [headings, ...rows] = [...table.rows].map(({ cells }) => [...cells].map((cell) => cell.textContent));
  const text = `${formatMarkdown(headings, rows)}\n\n${setting.textContent}\n${navigator.userAgent}\n`;
  const fill = (event: ClipboardEvent) => {
    event.clipboardData!.setData('text/plain', text);
    event.preventDefault();
  };
  // A phone gets this page over plain HTTP, where there is no navigator.clipboard. Safari copies only with a selection.
  getSelection()!.selectAllChildren(document.querySelector('main')!);
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  if (copied) getSelection()!.removeAllRanges();
  status.value = copied ? 'Copied.' : "The table is selected. Use the browser's Copy.";
}

setting.textContent = [
  renderer || 'This browser names no renderer. WebGL may be switched off.',
  crossOriginIsolated
    ? 'Each frame is timed by itself.'
    : 'Timers are coarse here, so frames are timed several at once.',
].join('\n');
document.addEventListener('visibilitychange', () => (wasHidden ||= document.hidden));
runButton.addEventListener('click', runAll);
copyButton.addEventListener('click', copyResults);
runButton.disabled = false;
