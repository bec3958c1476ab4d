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
