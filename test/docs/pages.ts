import { globSync, readFileSync } from 'node:fs';

/** The manual's pages in a repository or an installed package, relative to it. */
export const listPages = (root = '.') => globSync(['README.md', 'CHANGELOG.md', 'docs/*.md'], { cwd: root });

export interface Sample {
  page: string;
  line: number;
  code: string;
  /** The sandbox's file that it is said to be from. */
  quoted?: string;
}

export function listSamples(page: string): Sample[] {
  const text = readFileSync(page, 'utf8');
  return Array.from(text.matchAll(/```ts\n(.*?)```/gs), ({ 1: code, index }) => {
    const before = text.slice(0, index);
    const quoted = before.match(/\]\(\.\.\/(sandbox\/[^)]+)\):\s+$/)?.[1];
    return { page, line: before.split('\n').length + 1, code, quoted };
  });
}

export const fileNameOf = ({ page, line }: Sample) => `${page.replace(/\W/g, '-')}-${line}.ts`;
