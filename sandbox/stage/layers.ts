/** For a camera or a pick to choose among. Whatever is given no layer is on the first. */
export const Layer = { trees: 1, bodies: 2, tags: 4, bars: 8, grass: 16, particles: 32 };
