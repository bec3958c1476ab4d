import { availableParallelism } from 'node:os';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import type { BrowserInstanceOption } from 'vitest/node';
import { type Driver, launchOptions } from './test/browser/chromium.ts';
import { stockFirefox } from './test/browser/firefox.ts';
import { alias } from './test/package-alias.ts';

const PIXEL_TESTS = ['test/**/*.pixel.test.ts'];
/** Blend modes, Static, labels, impostors and image ids, where a second browser is most likely to differ. */
const FIREFOX_TESTS = [
  'test/fixtures/*.pixel.test.ts',
  'test/shaders/blend.pixel.test.ts',
  'test/systems/statics/*.pixel.test.ts',
];

/** Those that draw a stage with one camera, and ask nothing of regl itself. */
const THREE_TESTS = [
  'test/shaders/{blend,dither,image,precision,material/*}.pixel.test.ts',
  'test/src/api/{pick,shader}.pixel.test.ts',
  'test/systems/{attachment,billboard,flipbook,impostors,label,marker,statics}/**/*.pixel.test.ts',
  'test/systems/{queue/draw-list,render/atlas-textures,render/variants}.pixel.test.ts',
];

/** Files share a worker or a page, so that the library loads once. A test undoes what it does to globals. */
const COMMON = {
  isolate: false,
  restoreMocks: true,
  unstubGlobals: true,
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

function inNode(name: string, include: string, exclude: string[]): TestProjectInlineConfiguration {
  return {
    resolve: { alias },
    test: { ...COMMON, name, include: [include], exclude: ['**/node_modules/**', ...exclude] },
  };
}

function inBrowser(
  driver: Driver | 'firefox',
  webgl: 1 | 2,
  backEnd = 'regl',
): TestProjectInlineConfiguration {
  const isFirefox = driver === 'firefox';
  const instance: BrowserInstanceOption = {
    name: backEnd === 'three' ? `${driver}-three` : `${driver}-webgl${webgl}`,
    browser: isFirefox ? 'firefox' : 'chromium',
  };
  return {
    resolve: { alias },
    cacheDir: `node_modules/.vite/${instance.name}`,
    // A dependency that Vite discovers in mid-run reloads the page under the test.
    optimizeDeps: {
      force: true,
      entries: PIXEL_TESTS,
      include: [
        'bitecs/serialization',
        '@gltf-transform/core',
        '@gltf-transform/extensions',
        'draco3dgltf',
        'meshoptimizer/decoder',
      ],
    },
    test: {
      ...COMMON,
      include: isFirefox ? FIREFOX_TESTS : backEnd === 'three' ? THREE_TESTS : PIXEL_TESTS,
      setupFiles: ['test/browser/check-driver.ts'],
      provide: { webgl, driver, backEnd },
      browser: {
        enabled: true,
        // Headless Firefox has no WebGL on Linux.
        headless: !isFirefox,
        ui: false,
        screenshotFailures: false,
        provider: isFirefox ? stockFirefox() : playwright({ launchOptions: launchOptions(driver) }),
        connectTimeout: 120_000,
        instances: [instance],
      },
    },
  };
}

const projects = [
  inNode('unit', 'test/**/*.test.ts', ['**/*.{pixel,page}.test.ts']),
  ...(['llvmpipe', 'swiftshader', 'gpu', 'firefox'] as const).flatMap((driver) => [
    inBrowser(driver, 2),
    inBrowser(driver, 1),
  ]),
  inBrowser('llvmpipe', 2, 'three'),
  inNode('pages', 'test/**/*.page.test.ts', []),
];

export default defineConfig({
  test: {
    maxWorkers: Math.min(availableParallelism(), 8),
    // One project after another.
    projects: projects.map((project, groupOrder) => ({
      ...project,
      test: { ...project.test, sequence: { groupOrder } },
    })),
  },
});
