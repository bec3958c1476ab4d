import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { type DRIVERS, hasLlvmpipe, launchOptions } from './test/browser/chromium.ts';
import { alias } from './test/package-alias.ts';

const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

function inNode(
  name: string,
  include: string,
  exclude: string[],
  groupOrder: number,
): TestProjectInlineConfiguration {
  return {
    resolve: { alias },
    test: {
      name,
      include: [include],
      exclude: ['**/node_modules/**', ...exclude],
      sequence: { groupOrder },
      ...timeouts,
    },
  };
}

function inBrowser(
  driver: keyof typeof DRIVERS,
  webgl: 1 | 2,
  groupOrder: number,
): TestProjectInlineConfiguration {
  const name = `${driver}-webgl${webgl}`;
  return {
    resolve: { alias },
    // A dependency that Vite discovers in mid-run reloads the page under the test.
    optimizeDeps: {
      entries: ['test/**/*.pixel.test.ts'],
      include: ['bitecs/serialization', '@gltf-transform/core', '@gltf-transform/extensions'],
    },
    test: {
      include: ['test/**/*.pixel.test.ts'],
      provide: { webgl, driver },
      sequence: { groupOrder },
      ...timeouts,
      browser: {
        enabled: true,
        headless: true,
        screenshotFailures: false,
        provider: playwright({ launchOptions: launchOptions(driver) }),
        instances: [{ browser: 'chromium', name }],
      },
    },
  };
}

export default defineConfig({
  test: {
    projects: [
      inNode('unit', 'test/**/*.test.ts', ['**/*.{pixel,page}.test.ts'], 0),
      inBrowser('swiftshader', 1, 1),
      inBrowser('swiftshader', 2, 2),
      ...(hasLlvmpipe() ? [inBrowser('llvmpipe', 1, 3), inBrowser('llvmpipe', 2, 4)] : []),
      inNode('pages', 'test/**/*.page.test.ts', [], 5),
    ],
  },
});
