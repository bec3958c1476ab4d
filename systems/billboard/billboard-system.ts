import type { World } from 'bitecs';
import { type IdSet, isMember, listMembers } from '../../components/ecs/id-set.ts';
import { createWorldCheck, type System } from '../../components/ecs/system.ts';
import { trackMembers } from '../../components/ecs/tracked-query.ts';
import { getFrameTable } from '../../components/resources/frames.ts';
import { settleFrames } from '../../components/resources/settle-frames.ts';
import { clearQuads } from '../view/quads.ts';
import { getShadowViews } from '../view/shadow-views.ts';
import type { StaticRecords } from '../view/static-records.ts';
import { createView, getViews, type View } from '../view/view.ts';
import { activateView } from './active-view.ts';
import { type BillboardSets, getBillboardSets } from './billboard-sets.ts';
import { clearChunk } from './chunk.ts';
import { holdFarField } from './hold-far-field.ts';
import { makeSolid, placeCasters } from './place-casters.ts';
import { placeQuads } from './place-quads.ts';
import { placeStatics } from './place-statics.ts';
import { readCamera, readLight } from './read-camera.ts';
import { getTickContext, type TickContext } from './tick-context.ts';

/** Culls and orients the billboards for every camera. It needs no GL. */
export function createBillboardSystem(world: World): System {
  const checkWorld = createWorldCheck(world);
  const context = getTickContext(world);
  const sets = getBillboardSets(world);
  const frames = getFrameTable(world);
  const cameras = trackMembers(world, context.stores.Camera);
  const lights = getShadowViews(world);
  return function BillboardSystem(given) {
    checkWorld(given);
    // A feature may have thrown in the middle of the last tick.
    clearChunk(context.chunk);
    for (const feature of context.features.list) feature.beforeTick?.();
    settleFrames(frames);
    const views = listViews(world, cameras, sets.statics.clusters.members);
    for (const view of views) readCamera(world, view);
    for (const [view, aim] of lights) readLight(world, view, aim(views));
    const shadowViews = [...lights.keys()];
    sets.update();
    for (const view of views.concat(shadowViews)) fillView(view, sets, context);
    for (const feature of context.features.list) feature.afterTick?.(views, shadowViews);
    return given;
  };
}

/** Fills a view, whose camera has been read, from the billboards as the last tick found them. */
export function refillView(world: World, view: View): void {
  const context = getTickContext(world);
  fillView(view, getBillboardSets(world), context);
  for (const feature of context.features.list) feature.afterTick?.([view], []);
}

function listViews(world: World, cameras: IdSet, statics: StaticRecords): View[] {
  const views = getViews(world);
  for (const camera of views.keys()) if (!isMember(cameras, camera)) views.delete(camera);
  if (cameras.count === 0)
    throw new Error('This world has no camera. Call addCamera before BillboardSystem.');
  for (const camera of listMembers(cameras))
    if (!views.has(camera)) views.set(camera, createView(camera, statics));
  return [...views.values()];
}

function fillView(
  view: View,
  { plain, adjusted, statics, hidden }: BillboardSets,
  context: TickContext,
): void {
  const total = plain.count + adjusted.count + statics.count + hidden.count;
  clearQuads(view.quads, total);
  clearQuads(view.slim, total);
  clearQuads(view.clusters, total);
  clearQuads(view.rotations, total);
  view.skipped = view.visible = view.frameCount = 0;
  if (view.open) {
    activateView(context.activeView, view);
    if (view.shadowsFor) {
      placeCasters(context, adjusted);
    } else {
      placeQuads(context, listMembers(plain), 0);
      placeQuads(context, listMembers(adjusted), context.features.adjusting);
    }
    view.visible = placeStatics(context, statics) + view.quads.count + view.slim.count;
    holdFarField(view, context.stores);
  }
  if (view.shadowsFor) [view.quads, view.clusters].forEach(makeSolid);
  view.culled = total - view.visible - view.skipped;
  view.tick++;
}
