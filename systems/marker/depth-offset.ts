/** The share of the near plane's depth by which a quad stays clear of it. */
const NEAR_MARGIN = 1e-3;

// A depth offset changes a quad's depth and not its picture. `nearest` is the depth of the quad's nearest corner.

/** Under an orthographic lens: how far the quad moves toward the eye. */
export const moveFor = (offset: number, nearest: number, near: number): number =>
  Math.min(offset, Math.max(nearest - near - NEAR_MARGIN * (Math.abs(near) || 1), 0));

/** Under a perspective lens: the factor by which the quad shrinks about the eye. */
export function shrinkFor(offset: number, depth: number, nearest: number, near: number): number {
  const limit = near * (1 + NEAR_MARGIN);
  const factor = 1 - offset / depth;
  if (factor < 1 && factor * nearest < limit) return nearest > limit ? limit / nearest : 1;
  return factor;
}
