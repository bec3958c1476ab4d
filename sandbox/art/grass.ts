import type { World } from 'bitecs';
import { addImage, type FrameId } from 'bitecs-billboards';
import { dab, fromHex, paint, ramp, toCss } from './canvas.ts';
import { createRandom } from './numbers.ts';

const [WIDTH, HEIGHT] = [128, 80];
const BLADES = [0x36561e, 0x5f8a2e, 0xa4bc52];
/** 0 is no flower. */
const BLOSSOMS = [0, 0, 0, 0, 0xfff8e8, 0xffd23c, 0xb48cf0];

/** Tufts, some in flower. */
export function addGrassImages(world: World): FrameId[] {
  return BLOSSOMS.map((blossom, seed) => {
    const random = createRandom(seed + 40);
    const image = paint(WIDTH, HEIGHT, (brush) => {
      for (let blade = 0; blade < 44; blade++) {
        const x = WIDTH / 2 + random(-30, 30);
        const [tipX, tipY] = [x + (x - WIDTH / 2) * 0.5 + random(-12, 12), random(7, 48)];
        brush.fillStyle = toCss(ramp(BLADES, blade / 60 + random(0, 0.3)));
        brush.beginPath();
        brush.moveTo(x - 2, HEIGHT);
        brush.quadraticCurveTo(x - 2, tipY + 14, tipX, tipY);
        brush.quadraticCurveTo(x + 2, tipY + 16, x + 2, HEIGHT);
        brush.fill();
        if (blossom && blade % 6 === 0) dab(brush, fromHex(blossom), tipX, tipY, 5, 3.6);
      }
    });
    return addImage(world, image, { pivot: [0.5, 0.04] });
  });
}
