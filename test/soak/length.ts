/**
 * For a long run by hand: `VITE_SOAK=20 VITE_SEED=7 npx vitest run core`. It lengthens the soak, the fuzzing and
 * the core's properties. Vite hands variables with this prefix to browsers too.
 */
export const LENGTH = Number(import.meta.env.VITE_SOAK ?? 1);
export const SEED = Number(import.meta.env.VITE_SEED ?? 1);
export const LONG_ENOUGH = { timeout: 120_000 * LENGTH };
