import { getVisible } from 'bitecs-billboards';
import type { Stage } from './stage.ts';

/** Counting may take one part in this many of the time. */
const RARITY = 50;
/** A longer count would show as a jolt while the camera moves or a job runs. */
const UNNOTICED_MS = 4;

/**
 * RenderSystem's statistics count far Static billboards by the cluster, and faded ones too. The function returned
 * reports the exact number instead. That means visiting each, so in a large view it does so only now and then.
 */
export function createVisibleCount({ world, stores, camera, clock, reportCost }: Stage): () => void {
  const { opacity } = stores.Billboard;
  let [countedAt, costMs] = [-Infinity, 0];
  return () => {
    const now = performance.now();
    const isInMotion = clock.busy || clock.movedAt > now - 300;
    if (now < countedAt + costMs * RARITY || (costMs > UNNOTICED_MS && isInMotion)) return;
    let count = 0;
    for (const eid of getVisible(world, { camera })) count += +(opacity[eid] > 0);
    reportCost('Visible', count);
    [countedAt, costMs] = [now, performance.now() - now];
  };
}
