import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { photograph } from '../pixels.ts';
import { inScene, scene } from './in-scene.ts';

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
