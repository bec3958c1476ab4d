import type { Mesh } from 'bitecs-billboards/impostors';

/** A flat-shaded solid of revolution about the y axis, from pairs of radius and height. */
export function lathe(profile: number[][], sides: number, color: number[], offset = [0, 0, 0]): Mesh {
  const positions = profile.flatMap(([radius, y]) =>
    Array.from({ length: sides }, (_, side) => {
      const angle = (side / sides) * 2 * Math.PI;
      return [offset[0] + radius * Math.cos(angle), offset[1] + y, offset[2] + radius * Math.sin(angle)];
    }).flat(),
  );
  const indices: number[] = [];
  for (let corner = 0; corner < (profile.length - 1) * sides; corner++) {
    const next = corner - (corner % sides) + ((corner + 1) % sides);
    indices.push(corner, corner + sides, next, next, corner + sides, next + sides);
  }
  return { positions, indices, color };
}

export function box(least: number[], most: number[], color?: number[]): Mesh {
  const positions = Array.from(
    { length: 24 },
    (_, at) => ((Math.floor(at / 3) >> (at % 3)) & 1 ? most : least)[at % 3],
  );
  const faces = [
    [0, 1, 2, 3],
    [4, 5, 6, 7],
    [0, 1, 4, 5],
    [2, 3, 6, 7],
    [0, 2, 4, 6],
    [1, 3, 5, 7],
  ];
  return { positions, indices: faces.flatMap(([a, b, c, d]) => [a, b, c, c, b, d]), color };
}

/** 8 high: a trunk, and three cones that are open underneath. */
export const openFir = (color = [1, 1, 1]): Mesh[] =>
  [
    [0.3, 0, 0.22, 3],
    [1.9, 2.2, 0, 5],
    [1.4, 3.8, 0, 6.5],
    [1, 5.3, 0, 8],
  ].map((ends) => lathe([ends.slice(0, 2), ends.slice(2)], 9, color));

/** A low-polygon fir with a thin trunk and three pointed tiers. */
function slimFir(x: number, z: number, height: number): Mesh[] {
  const part = (profile: number[][], color: number[]) =>
    lathe(
      profile.map((pair) => pair.map((length) => length * height)),
      6,
      color,
      [x, 0, z],
    );
  // biome-ignore format: pairs of radius and height
  return [
    part([[0, 0], [0.035, 0], [0.03, 0.25]], [0.5, 0.3, 0.2]),
    ...[0, 1, 2].map((tier) => {
      const [radius, y] = [0.21 - 0.05 * tier, 0.2 + 0.22 * tier];
      return part([[0, y], [radius, y], [0, y + 0.36]], [0.1, 0.42 + 0.08 * tier, 0.3]);
    }),
  ];
}

/** Twelve firs in one model, which hide one another and lie at very different depths. */
export const clump = (): Mesh[] =>
  Array.from({ length: 12 }, (_, nth) => {
    const [reach, angle] = [0.8 * Math.sqrt(nth), nth * 2.4];
    return slimFir(reach * Math.cos(angle), reach * Math.sin(angle), 2.6 + ((nth * 0.618) % 1) * 1.4);
  }).flat();

/** A house with a hipped roof, a chimney, windows, and a porch on two posts. */
export function building(): Mesh[] {
  const [wall, roof, wood] = [
    [0.9, 0.85, 0.7],
    [0.7, 0.25, 0.2],
    [0.35, 0.22, 0.15],
  ];
  // biome-ignore format: pairs of radius and height
  const hipped = lathe([[0, 3], [3.1, 3], [0, 5.2]], 8, roof);
  return [
    box([-2, 0, -2], [2, 3, 2], wall),
    hipped,
    box([0.8, 3, -0.3], [1.3, 5.4, 0.2], wood),
    box([-1.4, 1.9, 2], [1.4, 2.1, 3.6], roof),
    ...[-1.2, 1.2].flatMap((side) => [
      box([side - 0.09, 0, 3.3], [side + 0.09, 1.9, 3.48], wood),
      box([-2.03, 1.2, side - 0.35], [2.03, 2.2, side + 0.35], [0.2, 0.3, 0.45]),
    ]),
  ];
}

/** A board game's tile: a thin hexagonal slab with a hut and a fir on it. */
export const tile = (): Mesh[] => [
  // biome-ignore format: pairs of radius and height
  lathe([[0, -0.3], [3, -0.3], [3, 0], [0, 0]], 6, [0.55, 0.7, 0.25]),
  box([0.3, 0, -0.9], [1.5, 1, 0.3], [0.9, 0.85, 0.7]),
  ...slimFir(-1, 0.6, 2.8),
];
