import { expect, test } from 'vitest';
import { difference, photograph, share } from '../pixels.ts';
import { changeFrom, eventually, figure, inScene, isDark, ORBITS, scene, shareOf } from './in-scene.ts';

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
