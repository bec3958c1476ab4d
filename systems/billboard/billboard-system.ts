import type { World } from 'bitecs';
import { type IdSet, isMember, listMembers } from '../../components/ecs/id-set.ts';
import { checkSameWorld, type System } from '../../components/ecs/system.ts';
import { trackMembers } from '../../components/ecs/tracked-query.ts';
import { settleFrames } from '../../components/resources/settle-frames.ts';
import { selectStatics } from '../statics/select.ts';
import { clearQuads } from '../view/quads.ts';
import { createView, getViews, type View } from '../view/view.ts';
import { type Population, updatePopulation } from './billboard-sets.ts';
import { getTickContext, placeVisible, type TickContext } from './place.ts';
import { readCamera } from './read-camera.ts';

/** Culls and orients the billboards for every camera. It needs no GL. */
export function createBillboardSystem(world: World): System {
  const context = getTickContext(world);
  const cameras = trackMembers(world, context.stores.Camera);
  return function BillboardSystem(given) {
    checkSameWorld(world, given);
    // A feature may have thrown in the middle of the last tick.
    clearQuads(context.chunk);
    for (const step of context.features.beforeTick) step();
    settleFrames(context.frames);
    const views = updateViews(world, cameras);
    const population = updatePopulation(world, context);
    for (const view of views) {
      readCamera(world, view);
      // The activeView may still hold this same view as it was a tick ago.
      context.activeView.view = undefined;
      fillView(view, population, context);
    }
    for (const step of context.features.afterTick) step();
    return given;
  };
}

function updateViews(world: World, cameras: IdSet): Iterable<View> {
  const views = getViews(world);
  for (const camera of views.keys()) if (!isMember(cameras, camera)) views.delete(camera);
  if (cameras.count === 0)
    throw new Error('This world has no camera. Call addCamera before BillboardSystem.');
  for (const camera of listMembers(cameras)) if (!views.has(camera)) views.set(camera, createView(camera));
  return views.values();
}

function fillView(view: View, { plain, adjusted, statics }: Population, context: TickContext): void {
  const { quads, shared } = view;
  const total = plain.count + adjusted.count + (statics?.count ?? 0);
  clearQuads(quads, total);
  clearQuads(shared, total);
  clearQuads(view.rotations, total);
  let inClusters = 0;
  if (view.open) {
    placeVisible(quads, listMembers(plain), context, view, false);
    placeVisible(quads, listMembers(adjusted), context, view, true);
    if (statics) inClusters = selectStatics(statics, context, view);
  }
  view.visible = quads.count + inClusters;
  view.skipped = quads.skipped;
  view.culled = total - view.visible - view.skipped;
  view.tick++;
}
