import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listPages, listSamples } from './pages.ts';

const quotes = listPages()
  .flatMap(listSamples)
  .filter(({ quoted }) => quoted);
const unindented = (code: string) => `\n${code.replace(/^ +/gm, '')}`;

test('each sample that is said to be from an example stands in it', () => {
  expect(quotes.length).toBeGreaterThan(10);
  for (const { quoted, code } of quotes)
    expect(unindented(readFileSync(quoted!, 'utf8')), quoted).toContain(unindented(code));
});

test('the manual links to every example', () => {
  const manual = listPages().reduce((text, page) => text + readFileSync(page, 'utf8'), '');
  const examples = globSync('*.ts', { cwd: 'sandbox/examples' }).filter((name) =>
    readFileSync(`sandbox/examples/${name}`, 'utf8').includes('export function start'),
  );
  expect(examples.length).toBeGreaterThan(10);
  expect(examples.filter((name) => !manual.includes(`](../sandbox/examples/${name})`))).toEqual([]);
});
