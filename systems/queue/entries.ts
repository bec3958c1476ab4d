import type { EntityId } from 'bitecs';
import { CLUSTER_SIZE, clusterOf } from '../view/static-records.ts';
import type { View } from '../view/view.ts';

/** Entries number the view's quads, then its slim quads, and from here on the 64 slots of each of its clusters. */
export const firstStaticEntry = (view: View): number => view.quads.count + view.slim.count;

/** For an entry from `firstStaticEntry` on. */
export function slotOf(entry: number, view: View): number {
  const nth = entry - firstStaticEntry(view);
  return view.clusters.ids[clusterOf(nth)] * CLUSTER_SIZE + (nth % CLUSTER_SIZE);
}

export function entityOf(entry: number, view: View): EntityId {
  if (entry >= firstStaticEntry(view)) return view.statics.ids[slotOf(entry, view)];
  return entry < view.quads.count ? view.quads.ids[entry] : view.slim.ids[entry - view.quads.count];
}
