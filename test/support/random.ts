/** A seeded stream of numbers from `least` up to `most`. */
export function createRandom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (least = 0, most = 1) => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return least + (((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32) * (most - least);
  };
}
