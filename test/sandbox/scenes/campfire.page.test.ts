import { expect, test } from 'vitest';
import { photograph, share } from '../pixels.ts';
import { changeFrom, eventually, figure, inScene, scene, shareOf } from './in-scene.ts';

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
