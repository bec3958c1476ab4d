import { expect, test } from 'vitest';
import { pointsAlong } from '../visit.ts';
import { eventually, figure, inScene, scene, shareOf } from './in-scene.ts';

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
