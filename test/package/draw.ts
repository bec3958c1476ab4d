import { equal } from 'node:assert/strict';
import { chromium, type Page } from 'playwright';
import { build, createServer, preview } from 'vite';
import { launchOptions } from '../browser/chromium.ts';

const LOCAL = { host: '127.0.0.1', port: 0 };

/** The app has no Vite configuration. `visit` gets a page for its build, and one for its development server. */
export async function visitApp(root: string, visit: (page: Page, url: string) => Promise<void>) {
  const config = { root, configFile: false, logLevel: 'error' } as const;
  await build(config);
  const servers = [
    await preview({ ...config, preview: LOCAL }),
    await (await createServer({ ...config, server: LOCAL })).listen(),
  ];
  const browser = await chromium.launch(launchOptions());
  try {
    for (const server of servers) {
      const page = await browser.newPage();
      page.on('pageerror', console.error);
      await visit(page, server.resolvedUrls!.local[0]);
    }
  } finally {
    await Promise.all([browser, ...servers].map((running) => running.close()));
  }
}

export const checkDrawing = (root: string) =>
  visitApp(root, async (page, url) => {
    await page.goto(url);
    equal(await page.getAttribute('canvas[data-pixels]', 'data-pixels'), '0,0,255,255 255,128,0,255');
  });
