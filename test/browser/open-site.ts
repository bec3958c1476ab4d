import { chromium } from 'playwright';
import { createServer, type InlineConfig } from 'vite';
import { alias } from '../package-alias.ts';
import { type Driver, launchOptions } from './chromium.ts';

/** Cross-origin isolation gives pages fine timers. */
const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Serves the pages in `root` with Vite, to this machine only and with the package's source, unless `config` says otherwise. */
export async function serveSite(root: string, config: InlineConfig = {}) {
  const server = await createServer({
    root,
    configFile: false,
    cacheDir: `${process.cwd()}/node_modules/.vite/${root.replace(/\W+/g, '-')}`,
    logLevel: 'warn',
    resolve: { alias },
    ...config,
    server: { host: '127.0.0.1', port: 0, headers: ISOLATED, hmr: false, watch: null, ...config.server },
  });
  return server.listen();
}

/** Serves the pages in `root` and starts a Chromium to visit them. */
export async function openSite(
  root: string,
  driver?: Driver,
  chromiumArgs?: string[],
  config?: InlineConfig,
) {
  const server = await serveSite(root, config);
  const browser = await chromium.launch(launchOptions(driver, chromiumArgs));
  return {
    url: server.resolvedUrls!.local[0],
    browser,
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
