import { getImpostorStatistics } from 'bitecs-billboards/impostors';
import { clamp } from '../art/numbers.ts';
import { SLOW_MS } from '../stage/run-loop.ts';
import type { Stage } from '../stage/stage.ts';

const FEWEST_MESHES = 12;
const MOST_MESHES = 2000;
/** Even a sudden turn toward dense woods then meets only a few thousand meshes. */
const LEAST_PIXELS = 40;

/**
 * A whole forest of meshes would stall any GPU. Each call gives the size on screen above which trees should be
 * meshes now, so that there are about as many as this machine can draw.
 */
export function createMeshBudget({ world, clock, canvas }: Stage): () => number {
  let budget = FEWEST_MESHES;
  // In heights of the canvas, whose resolution changes.
  let size = 0.25;
  return () => {
    const { meshes } = getImpostorStatistics(world);
    if (clock.frameMs > SLOW_MS) budget = Math.min(budget, meshes) * 0.9;
    else if (clock.frameMs < SLOW_MS / 2 && meshes > budget * 0.6) budget *= 1.05;
    budget = clamp(budget, FEWEST_MESHES, MOST_MESHES);
    if (meshes > budget * 1.5) size *= Math.min(Math.sqrt(meshes / budget), 1.5);
    else if (meshes < budget) size *= 0.96;
    size = clamp(size, LEAST_PIXELS / canvas.height, 4);
    return size * canvas.height;
  };
}
