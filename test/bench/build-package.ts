import { resolve } from 'node:path';
import { build, type InlineConfig } from 'vite';

/** Builds the package into `folder`, so that races time what users install. Returns the Vite settings that serve it. */
export async function buildPackage(folder: string): Promise<InlineConfig> {
  const outDir = resolve(folder, 'package');
  await build({ logLevel: 'error', build: { outDir } });
  return {
    resolve: { alias: [{ find: /^bitecs-billboards(\/\w+)?$/, replacement: `${outDir}/src$1/index.js` }] },
  };
}
