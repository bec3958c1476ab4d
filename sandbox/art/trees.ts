import type { World } from 'bitecs';
import { addImage, type FrameId } from 'bitecs-billboards';
import { type Brush, dab, paint, ramp, stroke } from './canvas.ts';
import { createRandom, mix, type Random, TURN } from './numbers.ts';

interface TreeArt {
  /** Pixels. */
  width: number;
  /** From shadow to sunlight. */
  leaves: number[];
  bark: number[];
  /** Where the crown starts, as a share of the height. Conifers have none. */
  crown?: number;
}

const HEIGHT = 384;
const BROWN = [0x1f1812, 0x6b5238];

/** Spruce, oak, birch and maple. */
const TREES: TreeArt[] = [
  { width: 176, leaves: [0x0b1f1e, 0x1b4232, 0x3f6f3e, 0x93a952], bark: BROWN },
  { width: 336, leaves: [0x12281a, 0x2f5524, 0x6b8f2e, 0xc2ce5c], bark: BROWN, crown: 0.2 },
  { width: 200, leaves: [0x4a3a14, 0x9a741a, 0xe0ae2a, 0xffe680], bark: [0x6e6c66, 0xf4efe0], crown: 0.24 },
  { width: 288, leaves: [0x3a1414, 0x8a2a18, 0xd65a1e, 0xffae4a], bark: BROWN, crown: 0.2 },
];

/** A tapering stem, lit from the left. */
function paintLimb(brush: Brush, bark: number[], [x0, y0, x1, y1]: number[], from: number, to: number): void {
  const pieces = 12;
  const bow = (x1 - x0) * 0.2;
  const at = (share: number, shift: number): number[] => [
    mix(x0, x1, share) + Math.sin(share * Math.PI) * bow + shift,
    mix(y0, y1, share),
  ];
  for (const [light, part] of [
    [0.15, 1],
    [0.8, 0.45],
  ]) {
    for (let piece = 0; piece < pieces; piece++) {
      const width = mix(from, to, Math.sqrt(piece / pieces));
      const shift = (width * (part - 1)) / 2.4;
      const line = [...at(piece / pieces, shift), ...at((piece + 1) / pieces, shift)];
      stroke(brush, ramp(bark, light), width * part, line);
    }
  }
}

function paintConifer(brush: Brush, { width, leaves, bark }: TreeArt, random: Random): void {
  const middle = width / 2;
  paintLimb(brush, bark, [middle, HEIGHT, middle, 8], 13, 1.5);
  for (let y = HEIGHT * 0.8; y > 8; y -= 5 + y / 26) {
    const reach = (middle - 12) * (y / (HEIGHT * 0.8)) ** 0.9 * random(0.8, 1);
    for (let bough = 0; bough < 9; bough++) {
      const angle = (bough / 9 + random(0, 0.1)) * TURN;
      const [across, toward] = [Math.cos(angle), Math.sin(angle)];
      for (let out = 0; out < reach; out += 1.6) {
        const share = out / reach;
        const x = middle + across * out + random(-3, 3);
        const droop = Math.sin(share * 2) * reach * 0.28 + toward * out * 0.12 + random(-2, 2);
        const light = share * 0.5 - across * share * 0.28 + (1 - y / HEIGHT) * 0.25 + random(-0.05, 0.16);
        const tilt = Math.PI / 2 - across * random(0.3, 1.2);
        dab(brush, ramp(leaves, light), x, y + droop, mix(8, 4, share), 1.7, tilt);
      }
    }
  }
}

function paintBroadleaf(brush: Brush, { width, leaves, bark, crown = 0 }: TreeArt, random: Random): void {
  const middle = width / 2;
  const clumpRadius = 12 + width / 17;
  const halfHeight = (HEIGHT * (1 - crown)) / 2;
  const clumps = Array.from({ length: 64 }, (_, index) => {
    const up = 1 - (index + 0.5) / 32;
    const out = random(0.72, 1);
    const ring = Math.sqrt(1 - up * up) * out * (1 - up * 0.18);
    return { across: Math.cos(index * 2.4) * ring, up: up * out, toward: Math.sin(index * 2.4) * ring };
  }).sort((a, b) => a.toward - b.toward);

  clumps.forEach(({ across, up, toward }, index) => {
    const x = middle + across * (middle - clumpRadius - 5);
    const y = halfHeight - up * (halfHeight - clumpRadius);
    // The wood goes in among the leaves: behind the near clumps, before the far ones.
    if (index === 26) paintLimb(brush, bark, [middle, HEIGHT, middle + 4, halfHeight * 0.6], width / 14, 3);
    if (index > 20 && index < 44) {
      paintLimb(brush, bark, [middle, Math.min(y + 70, HEIGHT * 0.84), x, y], width / 50, 1.5);
    }
    const clumpLight = 0.36 + up * 0.24 - across * 0.2 + toward * 0.12 + random(-0.07, 0.07);
    const size = clumpRadius * random(0.7, 1);
    for (let leaf = 0; leaf < size * 3.6; leaf++) {
      const [angle, out] = [random(0, TURN), Math.sqrt(random())];
      const [right, down] = [Math.cos(angle) * out, Math.sin(angle) * out];
      const color = ramp(leaves, clumpLight - right * 0.1 - down * 0.22 + random(-0.08, 0.12));
      dab(brush, color, x + right * size, y + down * size * 0.72, random(3, 5), 2.3, random(0, TURN));
    }
  });
}

/** One image for each kind of tree, with its pivot at the foot. */
export function addTreeImages(world: World): FrameId[] {
  return TREES.map((tree, kind) => {
    const draw = tree.crown ? paintBroadleaf : paintConifer;
    const image = paint(tree.width, HEIGHT, (brush) => draw(brush, tree, createRandom(kind + 1)));
    return addImage(world, image, { key: `tree ${kind}`, pivot: [0.5, 0.02] });
  });
}
