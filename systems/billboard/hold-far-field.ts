import { vec3 } from 'gl-matrix';
import type { Stores } from '../../components/stores.ts';
import { distanceFrom, MOST_DRIFT, sortDistance } from '../view/far-field.ts';
import type { Quads } from '../view/quads.ts';
import { CLUSTER_SIZE, staysWhole } from '../view/static-records.ts';
import type { View } from '../view/view.ts';

/** Fewer Static billboards than this, or than the moving ones, are quicker sorted anew. */
const LEAST_SORTED = 10_000;
/** A turn of more than about 25° in one tick is a cut. */
const CUT_COSINE = 0.9;

/** Keeps the view's far field for as long as it may, or starts a new one. Call it once the view has its quads. */
export function holdFarField(view: View, stores: Stores): void {
  const { far, eye, back } = view;
  if (view.clusters.blendModes === 0 && far.from === Infinity) return;
  const step = vec3.distance(eye, far.lastEye);
  const drift = vec3.distance(eye, far.eye);
  const isCut = vec3.dot(back, far.lastBack) < CUT_COSINE;
  const hasStopped = step === 0 && drift > 0;
  const from = bestStart(view, step);
  const goesOn = far.from < Infinity && from < Infinity;
  far.lastEye.set(eye);
  far.lastBack.set(back);

  if (!goesOn || drift > MOST_DRIFT * far.from || isCut || hasStopped) {
    far.eye.set(eye);
    far.from = from;
    far.version++;
  } else if (drift > 0) {
    for (const quads of [view.quads, view.slim]) rewriteKeys(quads, view, stores);
  }
}

/** Where a far field saves most, for an eye that moves `step` in each tick. Infinity if none would pay. */
function bestStart({ clusters, quads, slim, sortByDepth, shadowsFor }: View, step: number): number {
  if (sortByDepth || shadowsFor) return Infinity;
  let sorted = 0;
  let farthest = 0;
  for (let index = 0; index < clusters.count; index++) {
    if (staysWhole(clusters, index)) continue;
    sorted += CLUSTER_SIZE;
    farthest = Math.max(farthest, clusters.sortKeys[index]);
  }
  // The near share, (from / farthest)², is sorted in every tick, and the rest whenever the drift runs out.
  const from = Math.cbrt((step * farthest * farthest) / (2 * MOST_DRIFT));
  const pays = sorted > Math.max(LEAST_SORTED, quads.count + slim.count) && from < 0.6 * farthest;
  return pays ? from : Infinity;
}

function rewriteKeys({ ids, sortKeys, count }: Quads, { eye, far }: View, stores: Stores): void {
  const { x, y, z } = stores.Transform;
  const { sortBias } = stores.BlendMode;
  for (let index = 0; index < count; index++) {
    const eid = ids[index];
    const fromFeatures =
      sortKeys[index] - Math.fround(distanceFrom(eye, x[eid], y[eid], z[eid]) - sortBias[eid]);
    sortKeys[index] = sortDistance(eye, far, x[eid], y[eid], z[eid]) - sortBias[eid] + fromFeatures;
  }
}
