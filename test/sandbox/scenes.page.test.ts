import { readFile } from 'node:fs/promises';
import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { colorAt, difference, photograph, share } from './pixels.ts';
import { pyramidGlb } from './pyramid.ts';
import { openSandbox, pointsAlong, type Sandbox, type Visit, visit } from './visit.ts';

const VIEWPORT = { width: 640, height: 400 };
// On a slow software driver, baking four trees takes minutes.
vi.setConfig({ testTimeout: 400_000, hookTimeout: 400_000 });

let site: Sandbox;
let scene: Visit;

beforeAll(async () => {
  site = await openSandbox();
});
afterAll(() => site.close());
afterEach(() => expect(scene.errors.splice(0)).toEqual([]));

/** The tests of one scene share its page, in order. */
function inScene(path: string, tests: () => void, options = {}) {
  describe(path, () => {
    beforeAll(async () => {
      scene = await visit(site, path, { viewport: VIEWPORT, ...options });
    });
    afterAll(() => scene.page.close());
    tests();
  });
}

const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 100_000 });
const figure = async (name: string) => Number((await scene.read(name)).replaceAll(',', ''));
const changeFrom = async (before: PNG) => difference(before, await photograph(scene));
const shareOf = async (passes: Parameters<typeof share>[1]) => share(await photograph(scene), passes);

inScene('index.html', () => {
  const isMaple = (red: number, green: number) => red > green + 50;
  const isBlack = (red: number, green: number, blue: number) => red + green + blue < 60;

  test('starts with 10,000 trees in one draw, without the tree generator', async () => {
    expect(await figure('Trees')).toBe(10_000);
    await eventually(() => figure('Visible')).toBeGreaterThan(2000);
    expect(await figure('Visible')).toBeLessThan(10_000);
    expect(await figure('Draws')).toBe(1);
    expect(await scene.read('Frame')).toMatch(/^\d+\.\d ms$/);
    expect(await shareOf(isMaple)).toBeGreaterThan(0.003);
    const fetched = await scene.page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => name),
    );
    expect(fetched.join()).not.toContain('ez-tree');
  });

  test('plants under a progress bar, and a newer choice takes over', async () => {
    await scene.control('Trees').selectOption('1,000,000');
    await scene.page.locator('#progress', { hasText: 'Planting trees' }).waitFor();
    await scene.choose('Trees', '30,000');
    expect(await figure('Trees')).toBe(30_000);
    expect(await scene.page.locator('#progress').isVisible()).toBe(false);
    await scene.choose('Trees', '0');
    expect(await shareOf(isMaple)).toBe(0);
    await scene.choose('Trees', '1,000');
    expect(await figure('Trees')).toBe(1000);
  });

  test('the facing and the blend mode change the trees', async () => {
    const upright = await photograph(scene);
    await scene.choose('Facing', 'AxisX');
    expect(await changeFrom(upright)).toBeGreaterThan(0.1);
    await scene.choose('Facing', 'None (billboarding off)');
    expect(await changeFrom(upright)).toBeGreaterThan(0.03);
    await scene.choose('Facing', 'AxisY');
    expect(await changeFrom(upright)).toBeLessThan(0.03);
    await scene.choose('Blend', 'Opaque');
    expect(await shareOf(isBlack)).toBeGreaterThan(share(upright, isBlack) + 0.02);
    await scene.choose('Blend', 'Alpha');
  });

  test('the fader hides the trees and brings them back', async () => {
    const maples = await shareOf(isMaple);
    await scene.press('Fade out');
    await eventually(() => shareOf(isMaple)).toBe(0);
    await scene.press('Fade in');
    await eventually(() => shareOf(isMaple)).toBeGreaterThan(maples * 0.95);
  });

  test('the trees turn into impostors and meshes, under a sun that moves', async () => {
    await scene.choose('Trees', '1,000');
    await scene.choose('Camera', 'Walk');
    let before = await photograph(scene);
    for (const way of ['Baked impostors', 'Dynamic impostors', 'Meshes nearby']) {
      await scene.choose('Drawn as', way);
      expect(await figure('Trees')).toBe(1000);
      await eventually(() => changeFrom(before)).toBeGreaterThan(0.01);
      await eventually(async () => (await figure('Meshes')) > 0).toBe(way === 'Meshes nearby');
      before = await photograph(scene);
    }
    await scene.type('Elevation', 2);
    expect(await changeFrom(before)).toBeGreaterThan(0.5);
  });
});

inScene('blend-modes.html', () => {
  test('each tile follows its formula, and an opacity of 0 hides them all', async () => {
    const shown = await photograph(scene);
    await scene.type('Opacity', 0);
    const behind = await photograph(scene);
    // The flower's heart is opaque white, so each formula comes down to one of these.
    const [white, same, inverse] = [() => 255, (value: number) => value, (value: number) => 255 - value];
    [white, same, white, white, white, same, same, inverse].forEach((formula, tile) => {
      const [x, y] = [80 + (tile % 4) * 160, tile < 4 ? 104 : 232];
      expect(colorAt(behind, x, y)).not.toEqual([255, 255, 255]);
      const expected = colorAt(behind, x, y).map((value) => expect.closeTo(formula(value), -0.7));
      expect(colorAt(shown, x, y), `tile ${tile}`).toEqual(expected);
    });
    await scene.type('Opacity', 1);
    await scene.choose('Image', 'Rings');
    expect(await changeFrom(shown)).toBeGreaterThan(0.03);
  });

  test('the canvas follows the window at its pixel ratio', async () => {
    const dense = await visit(site, 'blend-modes.html', { viewport: VIEWPORT, deviceScaleFactor: 2 });
    await dense.page.setViewportSize({ width: 300, height: 500 });
    const size = () =>
      dense.page.locator('canvas').evaluate(({ width, height }: HTMLCanvasElement) => [width, height]);
    await eventually(size).toEqual([600, 1000]);
    await dense.page.close();
  });

  test('every link leads to a page of its own', async () => {
    const links = await scene.page
      .locator('nav a')
      .evaluateAll((all: HTMLAnchorElement[]) => all.map(({ href }) => href));
    const pages = await Promise.all(links.map(async (link) => (await fetch(link)).text()));
    expect(new Set(pages).size).toBe(7);
  });
});

inScene('campfire.html', () => {
  const isFlame = (red: number, green: number) => red > 250 && green > 190;

  test('the fire burns until it is stopped, and a click throws sparks', async () => {
    const burning = await photograph(scene);
    expect(share(burning, isFlame)).toBeGreaterThan(0.002);
    await eventually(() => changeFrom(burning)).toBeGreaterThan(0.01);
    await scene.type('Speed', 0);
    const stopped = await photograph(scene);
    expect(await changeFrom(stopped)).toBe(0);
    await scene.type('Sparks', 0);
    const visible = await figure('Visible');
    await scene.page.mouse.click(200, 200, { clickCount: 3 });
    await eventually(() => figure('Visible')).toBeGreaterThan(visible + 200);
  });

  test('softness and the size of the flames show', async () => {
    const soft = await photograph(scene);
    await scene.control('Soft particles').uncheck();
    expect(await changeFrom(soft)).toBeGreaterThan(0.001);
    await scene.type('Flames', 0);
    expect(await changeFrom(soft)).toBeGreaterThan(0.2);
  });

  test('the scene goes on after the canvas has had no height, or no width', async () => {
    const before = await photograph(scene);
    for (const style of ['height: 0', 'width: 0', '']) {
      await scene.page
        .locator('canvas')
        .evaluate((canvas, text) => canvas.setAttribute('style', text), style);
      await scene.frames(3);
    }
    expect(scene.errors).toEqual([]);
    await scene.type('Flames', 1);
    expect(await changeFrom(before)).toBeGreaterThan(0.2);
  });
});

inScene(
  'crowd.html',
  () => {
    test('a click hurts or heals the villager under it, and a drag is no click', async () => {
      await scene.type('Speed', 0);
      const { mouse } = scene.page;
      const villager = await scene.findTarget([250, 270, 230].flatMap((y) => pointsAlong([20, y], [360, y])));
      const healthAfterClick = async () => {
        await mouse.click(...villager);
        return Number(/^[A-Z][a-z]+, (\d+)%$/.exec(await scene.read('Selected'))?.[1]);
      };
      await scene.choose('A click', 'Only selects');
      const health = await healthAfterClick();
      await scene.choose('A click', 'Hurts');
      expect(await healthAfterClick()).toBe(health - 25);
      await mouse.click(100, 70);
      expect(await scene.read('Selected')).toBe('nobody');
      await scene.choose('A click', 'Heals');
      expect(await healthAfterClick()).toBe(health);

      const [before, selected] = [await photograph(scene), await scene.read('Selected')];
      await mouse.down();
      await mouse.move(villager[0] + 150, 70);
      await mouse.up();
      expect(await changeFrom(before)).toBeGreaterThan(0.3);
      expect(await scene.read('Selected')).toBe(selected);
    });

    test('tags, bars and villagers can be taken away', async () => {
      for (const takeAway of [
        () => scene.control('Name tags').uncheck(),
        () => scene.control('Health bars').uncheck(),
        () => scene.type('Villagers', 0),
      ]) {
        const visible = await figure('Visible');
        await takeAway();
        await eventually(() => figure('Visible')).toBeLessThan(visible - 10);
      }
    });

    test('two fingers zoom', async () => {
      const before = await photograph(scene);
      const devtools = await scene.page.context().newCDPSession(scene.page);
      const apart = (gap: number) => [-1, 1].map((side) => ({ x: 200 + side * gap, y: 200, id: side + 1 }));
      await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: apart(20) });
      await devtools.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: apart(140) });
      await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      expect(await changeFrom(before)).toBeGreaterThan(0.2);
    });
  },
  { hasTouch: true },
);

inScene('impostors.html', () => {
  const isMagenta = (red: number, green: number, blue: number) => green < 40 && red > 60 && blue > 60;

  test('a dropped GLB stands there three times, and its bake can be downloaded', async () => {
    expect(await scene.read('Model')).toBe('Oak');
    const dataTransfer = await scene.page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], 'pyramid.glb'));
        return transfer;
      },
      Array.from(await pyramidGlb()),
    );
    await scene.page.dispatchEvent('canvas', 'drop', { dataTransfer });
    await scene.ready();
    await scene.choose('Pixels a side', '256');
    await scene.choose('Views a side', '4');
    expect([await scene.read('Model'), await figure('Views')]).toEqual(['pyramid', 16]);
    const picture = await photograph(scene);
    for (const x of [170, 320, 470])
      expect(isMagenta(...(colorAt(picture, x, 270) as [number, number, number]))).toBe(true);

    const files: Record<string, Buffer> = {};
    for (const kind of ['PNG', 'JSON']) {
      const [download] = await Promise.all([
        scene.page.waitForEvent('download'),
        scene.press(`Download the ${kind}`),
      ]);
      files[download.suggestedFilename()] = await readFile(await download.path());
    }
    expect(JSON.parse(files['pyramid.json'].toString())).toMatchObject({ grid: 4, size: 256 });
    expect(share(PNG.sync.read(files['pyramid.png']), isMagenta)).toBeGreaterThan(0.05);
  });

  test('a bad file gives a message as text, and the model stays', async () => {
    const name = '<img src=x onerror=alert(1)>.glb';
    const [chooser] = await Promise.all([
      scene.page.waitForEvent('filechooser'),
      scene.page.getByRole('button', { name: 'Open a GLB' }).click(),
    ]);
    await chooser.setFiles({ name, mimeType: 'model/gltf-binary', buffer: Buffer.from('no model') });
    const message = scene.page.getByRole('alert');
    expect(await message.innerText()).toContain(name);
    expect(await message.locator('*').count()).toBe(0);
    expect(await scene.read('Model')).toBe('pyramid');
    expect(await shareOf(isMagenta)).toBeGreaterThan(0.02);
  });
});

inScene('game.html', () => {
  async function strikeUntil(score: string, points: number[][]) {
    while ((await figure(score)) === 0) {
      const target = await scene.findTarget(points);
      points = points.slice(points.findIndex((point) => point.join() === target.join()) + 1);
      await scene.page.mouse.click(...target, { clickCount: 3 });
      await scene.frames();
    }
  }

  test('three blows fell a tree', async () => {
    await scene.press('Controls');
    await scene.type('Speed', 0);
    await scene.press('Controls');
    const loaded = await figure('Trees loaded');
    await strikeUntil('Felled', pointsAlong([400, 110], [640, 110]));
    expect(await figure('Trees loaded')).toBe(loaded - 1);
  });

  test('three blows chase off a toadstool', async () => {
    await strikeUntil(
      'Chased off',
      [275, 260, 290, 245].flatMap((y) => pointsAlong([10, y], [630, y], 120)),
    );
    expect(await figure('Chased off')).toBe(1);
  });

  test('the woods stream as the player walks', async () => {
    await scene.press('Controls');
    await scene.type('Speed', 3);
    const loaded = await figure('Trees loaded');
    for (const key of ['Shift', 'KeyW']) await scene.page.keyboard.down(key);
    await eventually(() => figure('Trees loaded')).not.toBe(loaded);
    expect(Math.abs((await figure('Trees loaded')) / loaded - 1)).toBeLessThan(0.3);
  });
});
