import type { Verdict } from './judge.ts';
import type { LaneResult } from './race.ts';
import type { Outcome } from './referee.ts';

const LABEL_WIDTH = 68;

export const round = (value: number) => (Math.abs(value) >= 99.95 ? value.toFixed(0) : value.toPrecision(3));
const row = (label: string, cells: string[]) =>
  label.padEnd(LABEL_WIDTH) + cells.map((cell) => cell.padStart(11)).join('');

const COLUMNS: [heading: string, read: (lane: LaneResult) => number, write: (value: number) => string][] = [
  ['median ms', (lane) => lane.median, round],
  ['p99 ms', (lane) => lane.p99, round],
  ['GPU ms', (lane) => lane.gpuTime, round],
  ['quads', (lane) => lane.quads, String],
  ['draws', (lane) => lane.draws, String],
  ['set-up ms', (lane) => lane.setUp, round],
  ['heap MB', (lane) => lane.heap / 1e6, round],
  ['GPU MB', (lane) => lane.gpu / 1e6, round],
  ['B/frame', (lane) => lane.allocated, String],
];

/** The value, and the target and the verdict if it has them. */
function cellsOf({ value, unit, atLeast, atMost, passed }: Verdict) {
  const target = atLeast === undefined ? `≤ ${atMost} ${unit}` : `≥ ${atLeast} ${unit}`;
  return [`${round(value)} ${unit}`, ...(passed === undefined ? [] : [target, passed ? 'pass' : 'MISS'])];
}

export function formatOutcome({ name, measure, frames, lanes, figures, faults }: Outcome) {
  const columns = COLUMNS.filter(([, read]) => lanes.some((lane) => !Number.isNaN(read(lane))));
  const headings = columns.map(([heading]) => heading);
  const cells = (lane: LaneResult) => columns.map(([, read, write]) => write(read(lane)));
  return [
    row(`${name}: ${measure}, ${frames} frames`, headings),
    ...lanes.map((lane) => row(`  ${lane.name}`, cells(lane))),
    ...figures.map((figure) => row(`  → ${figure.label}`, cellsOf(figure))),
    ...faults.map((fault) => `  FAULT: ${fault}`),
  ].join('\n');
}

/** Padded, so that it also reads as plain text. A short row ends in empty cells. */
export function formatMarkdown(headings: string[], rows: string[][]) {
  const all = [headings, ...rows].map((cells) =>
    headings.map((_, column) => (cells[column] ?? '').replace(/\s*\n.*/s, '').replaceAll('|', '\\|')),
  );
  const widths = headings.map((_, column) => Math.max(3, ...all.map((cells) => cells[column].length)));
  return all
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

/** A race without a result: it broke, or its driver is missing. */
export interface Absence {
  name: string;
  verdict: 'BROKEN' | 'left out';
  reason: string;
}

/** Every figure of a run, with its target and verdict. */
export function formatSummary(outcomes: Outcome[], absences: Absence[]) {
  const remark = (name: string, text: string, verdict: string) => [`\`${name}\``, text, '', '', '', verdict];
  const rows = outcomes.flatMap(({ name, figures, faults }) => [
    ...figures.map((figure) => [
      `\`${name}\``,
      figure.label,
      figure.times?.map(round).join(' against ') ?? '',
      ...cellsOf(figure),
    ]),
    ...faults.map((fault) => remark(name, fault, 'FAULT')),
  ]);
  return formatMarkdown(
    ['Race', 'Figure', 'Milliseconds', 'Result', 'Target', 'Verdict'],
    [...rows, ...absences.map(({ name, reason, verdict }) => remark(name, reason, verdict))],
  );
}
