import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const page = readFileSync('docs/integration.md', 'utf8');
const linkedFiles = (text: string) =>
  Array.from(text.matchAll(/\]\(\.\.\/(sandbox\/examples\/[^)]+)\)/g), ([, file]) => file);
const unindented = (code: string) => `\n${code.replace(/^ +/gm, '')}`;

test('each block of code stands in the example that was linked last before it', () => {
  const blocks = [...page.matchAll(/```ts\n(.*?)```/gs)];
  expect(blocks.length).toBeGreaterThan(10);
  for (const block of blocks) {
    const file = linkedFiles(page.slice(0, block.index)).at(-1)!;
    expect(unindented(readFileSync(file, 'utf8')), file).toContain(unindented(block[1]));
  }
});

test('every example is linked, and every link leads to one', () => {
  const files = readdirSync('sandbox/examples').map((name) => `sandbox/examples/${name}`);
  const examples = files.filter((file) => readFileSync(file, 'utf8').includes('export function start'));
  expect(linkedFiles(page)).toEqual(expect.arrayContaining(examples));
  expect(files).toEqual(expect.arrayContaining(linkedFiles(page)));
});
