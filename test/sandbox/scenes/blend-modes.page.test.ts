import { Blend } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { arrangeTiles } from '../../../sandbox/blend-modes/arrange.ts';
import { colorAt, photograph } from '../pixels.ts';
import { visit } from '../visit.ts';
import { changeFrom, eventually, figure, inScene, scene, site, VIEWPORT } from './in-scene.ts';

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
