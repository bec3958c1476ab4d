import { expect, test } from 'vitest';
import { photograph } from '../pixels.ts';
import { pointsAlong } from '../visit.ts';
import { changeFrom, eventually, figure, inScene, ORBITS, scene, shareOf } from './in-scene.ts';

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
