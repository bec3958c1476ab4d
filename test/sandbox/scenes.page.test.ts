import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Blend } from 'bitecs-billboards';
import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { arrangeTiles } from '../../sandbox/blend-modes/arrange.ts';
import { expectClearLayout } from './layout.ts';
import { colorAt, difference, photograph, share } from './pixels.ts';
import { pyramidGlb, writePyramid } from './pyramid.ts';
import { openSandbox, pointsAlong, type Sandbox, type Visit, visit } from './visit.ts';

const VIEWPORT = { width: 690, height: 400 };
// On a slow software driver, baking four trees takes minutes.
vi.setConfig({ testTimeout: 400_000, hookTimeout: 400_000 });

let site: Sandbox;
let scene: Visit;

beforeAll(async () => {
  site = await openSandbox();
});
afterAll(() => site.close());
afterEach(() => expect(scene.errors.splice(0)).toEqual([]));

/** The tests of one scene share its page, in order. The first checks its layout and its instructions. */
function inScene(path: string, says: { mouse: RegExp; touch: RegExp }, tests: () => void) {
  describe(path, () => {
    beforeAll(async () => {
      scene = await visit(site, path, { viewport: VIEWPORT });
    });
    afterAll(() => scene.page.close());
    test('nothing covers anything on any screen, and the instructions suit the pointer', async () => {
      const { mouse, touch } = await expectClearLayout(scene.page);
      expect(mouse).toMatch(says.mouse);
      expect(touch).toMatch(says.touch);
      expect(touch).not.toMatch(/click|WASD|scroll|drop/i);
    });
    tests();
  });
}

const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 100_000 });
const figure = async (name: string) => Number((await scene.read(name)).replaceAll(',', ''));
const changeFrom = async (before: PNG) => difference(before, await photograph(scene));
const shareOf = async (passes: Parameters<typeof share>[1]) => share(await photograph(scene), passes);

const isDark = (red: number, green: number, blue: number) => red + green + blue < 150;

const ORBITS = { mouse: /scroll to zoom. WASD/, touch: /pinch to zoom.*two fingers/ };

inScene('index.html', ORBITS, () => {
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

  /** The clouds and the water never rest. */
  const nearTrees = () => photograph(scene, 0.15);

  test('the trees sway until the wind drops', async () => {
    const before = await nearTrees();
    await eventually(async () => difference(before, await nearTrees())).toBeGreaterThan(0.05);
    await scene.type('Wind', 0);
    expect(difference(await nearTrees(), await nearTrees())).toBeLessThan(0.001);
  });

  test('the trees shade each other, and the sun sets when it is told to', async () => {
    const shaded = share(await nearTrees(), isDark);
    // They stay off, since a software driver is much quicker without.
    await scene.control('Shadows').uncheck();
    const sunny = share(await nearTrees(), isDark);
    expect(sunny).toBeLessThan(shaded - 0.02);
    await scene.type('Elevation', 1);
    await scene.press('Let it set');
    await eventually(async () => Number(await scene.control('Elevation').inputValue())).toBeLessThan(0);
    expect(share(await nearTrees(), isDark)).toBeGreaterThan(sunny + 0.2);
    await scene.type('Elevation', 24);
    expect(share(await nearTrees(), isDark)).toBeCloseTo(sunny, 2);
  });

  test('plants under a progress bar, and a newer choice takes over', async () => {
    await scene.control('Trees').selectOption('1,000,000');
    await scene.page.locator('#progress', { hasText: 'Planting trees' }).waitFor();
    await scene.choose('Trees', '30,000');
    expect(await figure('Trees')).toBe(30_000);
    expect(await scene.page.locator('#progress').isVisible()).toBe(false);
  });

  test('the fader reaches every tree, also ones planted later, and none counts as visible', async () => {
    // The edge of this forest is more than 800 m out.
    await eventually(() => figure('Visible')).toBeGreaterThan(5000);
    const maples = await shareOf(isMaple);
    await scene.press('Fade out');
    await eventually(() => figure('Visible')).toBe(0);
    expect(await shareOf(isMaple)).toBe(0);
    await scene.press('Fade in');
    await eventually(() => shareOf(isMaple)).toBeGreaterThan(maples * 0.95);
    await scene.choose('Trees', '0');
    expect(await shareOf(isMaple)).toBe(0);
    await scene.press('Fade out');
    await scene.choose('Trees', '1,000');
    expect([await figure('Trees'), await shareOf(isMaple)]).toEqual([1000, 0]);
    await scene.press('Fade in');
    await eventually(() => figure('Visible')).toBeGreaterThan(200);
  });

  test('a facing is shown from close above, where it differs from the others, and explained', async () => {
    await scene.choose('Facing', 'Point');
    let before = await photograph(scene);
    await eventually(async () => difference(before, (before = await photograph(scene)))).toBeLessThan(0.01);
    const notes = new Set<string>();
    for (const facing of [
      'PointUpright',
      'View',
      'ViewAxis',
      'Axis',
      'AxisX',
      'None (billboarding off)',
      'AxisY',
    ]) {
      await scene.choose('Facing', facing);
      expect(difference(before, (before = await photograph(scene))), facing).toBeGreaterThan(0.02);
      notes.add(await scene.page.locator('.note').innerText());
    }
    expect(notes.size).toBe(7);
    await scene.choose('Blend', 'Opaque');
    expect(await shareOf(isBlack)).toBeGreaterThan(share(before, isBlack) + 0.02);
    await scene.choose('Blend', 'Alpha');
  });

  test('the trees turn into impostors and meshes, under a sun that moves', async () => {
    await scene.choose('Camera', 'Walk');
    expect(await scene.page.locator('#hint').innerText()).toContain('walks');
    let before = await photograph(scene);
    for (const way of ['Baked impostors', 'Dynamic impostors', 'Meshes nearby']) {
      await scene.choose('Drawn as', way);
      expect(await figure('Trees')).toBe(1000);
      await eventually(() => changeFrom(before)).toBeGreaterThan(0.01);
      await eventually(async () => (await figure('Meshes')) > 0).toBe(way === 'Meshes nearby');
      before = await photograph(scene);
    }
    expect(await scene.control('Blend').inputValue()).toBe('Alpha');
    await scene.type('Elevation', 2);
    expect(await changeFrom(before)).toBeGreaterThan(0.5);
  });
});

inScene('blend-modes.html', { mouse: /11 modes/, touch: /11 modes/ }, () => {
  test('each tile follows its formula, and an opacity of 0 hides them all', async () => {
    const shown = await photograph(scene);
    await scene.type('Opacity', 0);
    const behind = await photograph(scene);
    // The flower's heart is opaque white, so each formula comes down to one of these.
    const [white, same, inverse] = [() => 255, (value: number) => value, (value: number) => 255 - value];
    const formulas = [white, white, white, white, white, white, same, same, same, inverse, same];
    const places = arrangeTiles(Object.keys(Blend).length, shown.width, shown.height);
    places.forEach((place, tile) => {
      const [x, y, formula] = [place.x / shown.width, place.y / shown.height, formulas[tile]];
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
    const canvas = dense.page.locator('canvas');
    const size = () => canvas.evaluate(({ width, height }: HTMLCanvasElement) => [width, height]);
    await eventually(size).toEqual([600, (await canvas.evaluate(({ clientHeight }) => clientHeight)) * 2]);
    await dense.page.close();
  });

  test('every link leads to a page of its own', async () => {
    const links = await scene.page
      .locator('nav a')
      .evaluateAll((all: HTMLAnchorElement[]) => all.map(({ href }) => href));
    const pages = await Promise.all(links.map(async (link) => (await fetch(link)).text()));
    expect(new Set(pages).size).toBe(links.length);
  });

  test('a lost context is explained, and the scene starts again when it is back', async () => {
    const breaker = await scene.page.evaluateHandle(
      () => document.querySelector('canvas')!.getContext('webgl2')!.getExtension('WEBGL_lose_context')!,
    );
    await breaker.evaluate((extension) => extension.loseContext());
    expect(await scene.page.getByRole('alert').innerText()).toMatch(/^The browser has taken back/);
    const reloaded = scene.page.waitForEvent('load');
    await breaker.evaluate((extension) => extension.restoreContext());
    await reloaded;
    await scene.ready();
    expect(await figure('Draws')).toBeGreaterThan(0);
  });

  test('a browser without WebGL2 is told what to do', async () => {
    await scene.page.addInitScript('HTMLCanvasElement.prototype.getContext = () => null');
    await scene.page.reload();
    expect(await scene.page.getByRole('alert').innerText()).toMatch(
      /^The sandbox draws with WebGL2.*Turn on/,
    );
    await eventually(async () => scene.errors.splice(0)).toEqual([expect.stringContaining('WebGL2')]);
  });
});

inScene('campfire.html', { mouse: /Click to stir/, touch: /Tap to stir/ }, () => {
  const isFlame = (red: number, green: number) => red > 250 && green > 190;

  test('the fire burns until it is stopped, and a click throws sparks', async () => {
    await scene.control('Shadows').uncheck();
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

  test('the smoke is soft', async () => {
    // How much smoke lies on the ground varies from one moment to the next.
    async function changeAtNextMoment() {
      await scene.control('Soft particles').check();
      await scene.type('Speed', 3);
      await photograph(scene);
      await scene.type('Speed', 0);
      const soft = await photograph(scene);
      await scene.control('Soft particles').uncheck();
      return changeFrom(soft);
    }
    await eventually(changeAtNextMoment).toBeGreaterThan(0.02);
  });

  test('the camp goes dark as the fire dies down', async () => {
    const isFirelit = (red: number, _green: number, blue: number) => red > 80 && red > blue + 30;
    await scene.type('Speed', 1);
    await eventually(() => shareOf(isFirelit)).toBeGreaterThan(0.15);
    await scene.type('Flames', 0.3);
    await scene.press('Let it die down');
    await scene.type('Speed', 3);
    await eventually(() => shareOf(isFirelit)).toBe(0);
    await scene.type('Speed', 0);
  });

  test('any number of clicks while it is stopped leaves the page running', async () => {
    await scene.page.locator('canvas').evaluate((canvas) => {
      // Only a real pointer can be captured.
      canvas.setPointerCapture = () => {};
      for (let click = 0; click < 300; click++)
        for (const type of ['pointerdown', 'pointerup'])
          canvas.dispatchEvent(new PointerEvent(type, { isPrimary: true }));
    });
    await eventually(() => figure('Visible')).toBeGreaterThan(3000);
    expect(await figure('Visible')).toBeLessThan(5000);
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
    await scene.type('Flames', 0);
    expect(await changeFrom(before)).toBeGreaterThan(0.2);
  });
});

inScene('crowd.html', ORBITS, () => {
  const isGold = (red: number, green: number, blue: number) =>
    red > 240 && Math.abs(green - 204) < 12 && blue < 90;

  test('a click hurts or heals the villager under it, and a drag is no click', async () => {
    await scene.type('Speed', 0);
    await scene.control('Shadows').uncheck();
    const { mouse } = scene.page;
    const villager = await scene.findTarget(
      [0.62, 0.68, 0.57].flatMap((y) => pointsAlong([0.05, y], [0.55, y])),
    );
    const healthAfterClick = async () => {
      await mouse.click(...villager);
      return Number(/^[A-Z][a-z]+, (\d+)%$/.exec(await scene.read('Selected'))?.[1]);
    };
    await scene.choose('A click', 'Only selects');
    const health = await healthAfterClick();
    await scene.choose('A click', 'Hurts');
    expect(await healthAfterClick()).toBe(health - 25);
    await mouse.click(100, 50);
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

  test('a far villager shows its tag and bar once it is selected', async () => {
    await scene.page.mouse.click(100, 50);
    await eventually(() => scene.read('Selected')).toBe('nobody');
    const gold = await shareOf(isGold);
    const fromTheTop = Array.from({ length: 50 }, (_, row) => row / 50);
    await scene.page.mouse.click(
      ...(await scene.findTarget(fromTheTop.flatMap((y) => pointsAlong([0.3, y], [0.7, y])))),
    );
    expect(await shareOf(isGold)).toBeGreaterThan(gold + 0.0002);
  });

  test('tags and bars can be taken away, and more bars show when no tags take their room', async () => {
    async function visibleAfterToggling(label: string) {
      const before = await figure('Visible');
      await scene.control(label).click();
      await eventually(async () => Math.abs((await figure('Visible')) - before)).toBeGreaterThan(5);
      return figure('Visible');
    }
    const all = await figure('Visible');
    await visibleAfterToggling('Health bars');
    const bare = await visibleAfterToggling('Name tags');
    const withBars = await visibleAfterToggling('Health bars');
    // A tag is one billboard, and a bar is two.
    expect((withBars - bare) / 2).toBeGreaterThan(((all - bare) / 3) * 1.15);
  });

  test('the selected villager has an outline, and villagers can be taken away', async () => {
    const [gold, visible] = [await shareOf(isGold), await figure('Visible')];
    await scene.page.mouse.click(100, 50);
    expect(await shareOf(isGold)).toBeLessThan(gold - 0.0003);
    await scene.type('Villagers', 0);
    await eventually(() => figure('Visible')).toBeLessThan(visible - 10);
  });

  test('two fingers zoom', async () => {
    const before = await photograph(scene);
    const devtools = await scene.page.context().newCDPSession(scene.page);
    await devtools.send('Emulation.setTouchEmulationEnabled', { enabled: true });
    const apart = (gap: number) => [-1, 1].map((side) => ({ x: 200 + side * gap, y: 200, id: side + 1 }));
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: apart(20) });
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: apart(140) });
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    expect(await changeFrom(before)).toBeGreaterThan(0.2);
  });
});

inScene('impostors.html', ORBITS, () => {
  const isMagenta = (red: number, green: number, blue: number) => green < 40 && red > 60 && blue > 60;
  const message = () => scene.page.getByRole('alert');
  const open = (name: string, bytes: Uint8Array | string) =>
    scene.page.locator('input[type=file]').setInputFiles({ name, mimeType: '', buffer: Buffer.from(bytes) });

  test('a model that is still baking outlasts a new setting and a bad file, and has no download yet', async () => {
    expect(await scene.read('Model')).toBe('Oak');
    await open('pyramid.glb', await pyramidGlb());
    await scene.page.locator('#progress', { hasText: 'Baking pyramid.glb' }).waitFor();
    await scene.page.locator('button:disabled', { hasText: 'Download the PNG' }).waitFor();
    await scene.control('Pixels a side').selectOption('256');
    await scene.control('Views a side').selectOption('4');
    await open('notes.txt', 'no model');
    expect(await message().innerText()).toContain('no .glb or .gltf');
    await scene.ready();
    expect([await scene.read('Model'), await figure('Views')]).toEqual(['pyramid.glb', 16]);
    expect(await scene.control('Model').inputValue()).toBe('pyramid.glb');
  });

  test('it stands there three times in the same light, and its bake can be downloaded', async () => {
    const picture = await photograph(scene);
    const [baked, mesh, dynamic] = [0, 1, 2].map((pane) =>
      pointsAlong([pane / 3, 0.56], [(pane + 1) / 3, 0.56], 100)
        .map(([across, down]) => colorAt(picture, across, down))
        .filter((color) => isMagenta(...color))
        .map(([red]) => red),
    );
    const mean = (reds: number[]) => reds.reduce((sum, red) => sum + red) / reds.length;
    expect(mesh.length).toBeGreaterThan(20);
    for (const reds of [baked, dynamic]) {
      expect(Math.abs(reds.length - mesh.length)).toBeLessThan(8);
      expect(Math.abs(mean(reds) - mean(mesh))).toBeLessThan(10);
    }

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
    await eventually(() => message().innerText()).toContain(name);
    expect(await message().locator('*').count()).toBe(0);
    expect(await scene.read('Model')).toBe('pyramid.glb');
    expect(await shareOf(isMagenta)).toBeGreaterThan(0.02);
  });

  test('a glTF says what it lacks, opens as a dropped folder, and outlasts a change on disk', async () => {
    const folder = resolve('test/output/dropped');
    await mkdir(`${folder}/inner`, { recursive: true });
    await writePyramid(`${folder}/inner`);
    const devtools = await scene.page.context().newCDPSession(scene.page);
    async function drop(path: string) {
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
        await devtools.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
    }
    await drop(`${folder}/inner/pyramid.gltf`);
    await eventually(() => message().innerText()).toMatch(
      /^pyramid.gltf: It also needs "pyramid.bin". Drop the/,
    );
    await drop(folder);
    await eventually(() => scene.read('Model')).toBe('pyramid.gltf');
    await writeFile(`${folder}/inner/pyramid.gltf`, 'exported again');
    await scene.choose('Views a side', '6');
    expect([await figure('Views'), await message().count()]).toEqual([36, 0]);
  });
});

inScene('game.html', { mouse: /Three hits.*60 m.*Shift/, touch: /Tap.*two fingers.*walk/ }, () => {
  async function strikeUntil(score: string, points: number[][]) {
    while ((await figure(score)) === 0) {
      await scene.page.mouse.click(...(await scene.findTarget(points)), { clickCount: 3 });
      await scene.frames();
      points = points.slice(5);
    }
  }

  test('three blows fell a tree', async () => {
    await scene.type('Speed', 0);
    await scene.control('Shadows').uncheck();
    const loaded = await figure('Trees loaded');
    await strikeUntil('Felled', pointsAlong([0.62, 0.27], [1, 0.27]));
    expect(await figure('Trees loaded')).toBe(loaded - 1);
  });

  test('three blows chase off a toadstool, which flashes white', async () => {
    const isWhite = (red: number, green: number, blue: number) => Math.min(red, green, blue) > 245;
    const white = await shareOf(isWhite);
    await strikeUntil(
      'Chased off',
      [0.69, 0.65, 0.72, 0.61].flatMap((y) => pointsAlong([0.02, y], [0.98, y], 120)),
    );
    expect(await figure('Chased off')).toBe(1);
    expect(await shareOf(isWhite)).toBeGreaterThan(white + 0.002);
  });

  test('the woods stream as the player walks', async () => {
    await scene.type('Speed', 3);
    const loaded = await figure('Trees loaded');
    for (const key of ['Shift', 'KeyW']) await scene.page.keyboard.down(key);
    await eventually(() => figure('Trees loaded')).not.toBe(loaded);
    expect(Math.abs((await figure('Trees loaded')) / loaded - 1)).toBeLessThan(0.3);
  });
});

inScene('three-game.html', { mouse: /scroll to zoom/, touch: /pinch to zoom/ }, () => {
  async function walkTo(lap: number) {
    await scene.type('Walk', lap);
    return photograph(scene);
  }

  /** The mean brightness of what is purple in one picture and not in another, where the walker is elsewhere. */
  function coatIn({ data }: PNG, elsewhere: PNG) {
    const isPurple = ([red, green, blue]: Buffer) => blue > green + 25 && red > green - 10;
    let [sum, count] = [0, 0];
    for (let at = 0; at < data.length; at += 4) {
      if (!isPurple(data.subarray(at)) || isPurple(elsewhere.data.subarray(at))) continue;
      sum += data[at] + data[at + 1] + data[at + 2];
      count++;
    }
    expect(count).toBeGreaterThan(30);
    return sum / count;
  }

  test("the walker is darker in a tree's shadow than in the sun, and brighter again with shadows off", async () => {
    await scene.type('Speed', 0);
    const [sunlit, shaded] = [await walkTo(0.05), await walkTo(0.87)];
    expect(coatIn(shaded, sunlit)).toBeLessThan(coatIn(sunlit, shaded) * 0.75);
    await scene.control('Shadows').dispatchEvent('click');
    expect(coatIn(await photograph(scene), sunlit)).toBeGreaterThan(coatIn(shaded, sunlit) * 1.15);
  });
});
