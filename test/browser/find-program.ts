import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findOnPath(names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** The program that an environment variable names, or else the first of `names` on PATH. */
export function findProgram(variable: string, names: string[]) {
  const chosen = process.env[variable];
  if (chosen && !existsSync(chosen)) throw new Error(`${variable} is ${chosen}, which does not exist.`);
  return chosen || findOnPath(names);
}
