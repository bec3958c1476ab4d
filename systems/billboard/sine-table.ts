/** Per turn. */
export const STEPS = 512;
export const STEP = (2 * Math.PI) / STEPS;

/** A turn and a quarter, so that a cosine is the sine a quarter turn on. Math.sin would double a billboard's cost. */
export const SINES = /* @__PURE__ */ Float64Array.from({ length: STEPS * 1.25 }, (_, step) =>
  Math.sin(step * STEP),
);
