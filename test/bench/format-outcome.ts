import type { LaneResult } from './race.ts';
import type { Outcome } from './referee.ts';

const LABEL_WIDTH = 68;

const round = (value: number) => (Math.abs(value) >= 100 ? value.toFixed(0) : value.toPrecision(3));
const row = (label: string, cells: string[]) =>
  label.padEnd(LABEL_WIDTH) + cells.map((cell) => cell.padStart(11)).join('');

const COLUMNS: [heading: string, read: (lane: LaneResult) => number, write: (value: number) => string][] = [
  ['median ms', (lane) => lane.median, round],
  ['p99 ms', (lane) => lane.p99, round],
  ['quads', (lane) => lane.quads, String],
  ['draws', (lane) => lane.draws, String],
  ['set-up ms', (lane) => lane.setUp, round],
  ['heap MB', (lane) => lane.heap / 1e6, round],
  ['GPU MB', (lane) => lane.gpu / 1e6, round],
  ['B/frame', (lane) => lane.allocated, String],
];

export function formatFigure({ label, value, unit, atLeast, atMost, passed }: Outcome['figures'][number]) {
  const target = atLeast === undefined ? `≤ ${atMost} ${unit}` : `≥ ${atLeast} ${unit}`;
  const verdict = passed === undefined ? [] : [target, passed ? 'pass' : 'MISS'];
  return row(`  → ${label}`, [`${round(value)} ${unit}`, ...verdict]);
}

export function formatOutcome({ name, measure, frames, lanes, figures, faults }: Outcome) {
  const columns = COLUMNS.filter(([, read]) => lanes.some((lane) => !Number.isNaN(read(lane))));
  const headings = columns.map(([heading]) => heading);
  const cells = (lane: LaneResult) => columns.map(([, read, write]) => write(read(lane)));
  return [
    row(`${name}: ${measure}, ${frames} frames`, headings),
    ...lanes.map((lane) => row(`  ${lane.name}`, cells(lane))),
    ...figures.map(formatFigure),
    ...faults.map((fault) => `  FAULT: ${fault}`),
  ].join('\n');
}
