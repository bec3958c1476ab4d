import type { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { expectClearLayout } from '../layout.ts';
import { difference, photograph, share } from '../pixels.ts';
import { openSandbox, type Sandbox, type Visit, visit } from '../visit.ts';

export const VIEWPORT = { width: 690, height: 400 };

/** Those of the scene whose tests are running. */
export let site: Sandbox;
export let scene: Visit;

/** The tests of one scene share its page, in order. The first checks its layout and its instructions. */
export function inScene(path: string, says: { mouse: RegExp; touch: RegExp }, tests: () => void) {
  // On a slow software driver, baking four trees takes minutes.
  vi.setConfig({ testTimeout: 400_000, hookTimeout: 400_000 });
  describe(path, () => {
    beforeAll(async () => {
      site = await openSandbox();
      scene = await visit(site, path, { viewport: VIEWPORT });
    });
    afterAll(() => site.close());
    afterEach(() => expect(scene.errors.splice(0)).toEqual([]));
    test('nothing covers anything on any screen, and the instructions suit the pointer', async () => {
      const { mouse, touch } = await expectClearLayout(scene.page);
      expect(mouse).toMatch(says.mouse);
      expect(touch).toMatch(says.touch);
      expect(touch).not.toMatch(/click|WASD|scroll|drop/i);
    });
    tests();
  });
}

export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 100_000 });
export const figure = async (name: string) => Number((await scene.read(name)).replaceAll(',', ''));
export const changeFrom = async (before: PNG) => difference(before, await photograph(scene));
export const shareOf = async (passes: Parameters<typeof share>[1]) => share(await photograph(scene), passes);

export const isDark = (red: number, green: number, blue: number) => red + green + blue < 150;

export const ORBITS = { mouse: /scroll to zoom. WASD/, touch: /pinch to zoom.*two fingers/ };
