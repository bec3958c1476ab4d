/** For a camera or a pick to choose among. Whatever is given no layer is on the first. */
export const Layer = { trees: 1, bodies: 2, tags: 4, bars: 8, shadows: 16, grass: 32, particles: 64 };
