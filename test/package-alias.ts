import { fileURLToPath } from 'node:url';

const source = fileURLToPath(new URL('../src', import.meta.url));

/** Lets tests and benchmarks import the package by its public name, from source. */
export const alias = [{ find: /^bitecs-billboards(\/\w+)?$/, replacement: `${source}$1/index.ts` }];
