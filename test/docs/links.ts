import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listPages } from './pages.ts';

const readProse = (file: string) => readFileSync(file, 'utf8').replace(/```.*?```/gs, '');

/** As GitHub and npm make them from headings. */
const anchorsOf = (file: string) =>
  Array.from(readProse(file).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function leadsSomewhere(from: string, link: string) {
  const [path, anchor] = link.split('#');
  const file = path ? join(dirname(from), path) : from;
  return existsSync(file) && (anchor === undefined || anchorsOf(file).includes(anchor));
}

/** The manual's relative links that lead to no file under `root`, or to no heading in it. */
export const findBrokenLinks = (root: string) =>
  listPages(root).flatMap((page) =>
    Array.from(readProse(join(root, page)).matchAll(/\]\((?!https?:)([^)]+)\)/g), ([, link]) => link)
      .filter((link) => !leadsSomewhere(join(root, page), link))
      .map((link) => `${page}: ${link}`),
  );
