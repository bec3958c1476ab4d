import type { Page } from 'playwright';
import { hasLlvmpipe } from '../browser/chromium.ts';
import { openSite } from '../browser/open-site.ts';

export const openSandbox = () =>
  openSite('sandbox', hasLlvmpipe() ? 'llvmpipe' : 'swiftshader', [], {
    configFile: 'sandbox/vite.config.ts',
  });

export type Sandbox = Awaited<ReturnType<typeof openSandbox>>;
export type Visit = Awaited<ReturnType<typeof visit>>;

/** The list fills with what the page throws, and what it logs as an error or a GL warning. */
export function collectErrors(page: Page) {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' || /INVALID_/.test(message.text())) errors.push(message.text());
  });
  return errors;
}

/** Opens a scene, waits until it is ready, and returns what a visitor can do there. */
export async function visit(
  site: Sandbox,
  path: string,
  options: Parameters<Sandbox['browser']['newPage']>[0],
) {
  const page = await site.browser.newPage(options);
  page.setDefaultTimeout(300_000);
  const errors = collectErrors(page);

  async function frames(count = 2) {
    for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async function ready() {
    await page.locator('canvas[aria-busy=false], #stopped').first().waitFor();
    await frames();
  }

  const control = (label: string) => page.getByLabel(label, { exact: true });
  await page.goto(site.url + path);
  await ready();

  return {
    page,
    errors,
    frames,
    ready,
    control,
    async choose(label: string, option: string) {
      await control(label).selectOption(option);
      await ready();
    },
    async type(label: string, value: number) {
      await control(label).fill(String(value));
      await control(label).blur();
      await frames();
    },
    async press(name: string) {
      await page.getByRole('button', { name }).first().dispatchEvent('click');
    },
    /** A figure of the readout. */
    read: (name: string) => page.locator(`#readout dt:text-is("${name}") + dd`).innerText(),
    /** The first of these points where the pointer turns into a hand, in pixels of the window. */
    async findTarget(points: number[][]) {
      const found = await page.locator('canvas').evaluate((canvas, points) => {
        const { x, y, width, height } = canvas.getBoundingClientRect();
        return points
          .map(([across, down]) => [x + across * width, y + down * height].map(Math.round))
          .find(([clientX, clientY]) => {
            canvas.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }));
            return canvas.style.cursor === 'pointer';
          });
      }, points);
      if (!found) throw new Error('There is nothing to click at any of these points.');
      return found as [number, number];
    },
  };
}

/** `count` points, evenly from one to another, in shares of the canvas's sides. */
export const pointsAlong = ([x0, y0]: number[], [x1, y1]: number[], count = 60) =>
  Array.from({ length: count }, (_, nth) => [x0 + ((x1 - x0) * nth) / count, y0 + ((y1 - y0) * nth) / count]);
