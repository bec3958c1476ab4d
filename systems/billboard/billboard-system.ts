import type { World } from 'bitecs';
import { trackMembers } from '../../components/membership.ts';
import { selectStatics } from '../statics/select.ts';
import { checkSameWorld, type System } from '../system.ts';
import { type IdSet, isMember, listMembers } from '../../components/id-set.ts';
import { getScene, placeVisible, type Scene } from './place.ts';
import { type Population, updatePopulation } from './population.ts';
import { clearQuads } from './quads.ts';
import { readCamera } from './read-camera.ts';
import { createView, getViews, type View } from './view.ts';

/** Culls and orients the billboards for every camera. It needs no GL. */
export function createBillboardSystem(world: World): System {
  const scene = getScene(world);
  const cameras = trackMembers(world, scene.stores.Camera);
  return function BillboardSystem(given) {
    checkSameWorld(world, given);
    // A feature may have thrown in the middle of the last tick.
    clearQuads(scene.chunk);
    for (const step of scene.features.beforeTick) step();
    const views = updateViews(world, cameras);
    const population = updatePopulation(world, scene);
    for (const view of views) {
      readCamera(world, view);
      // The focus may still hold this same view as it was a tick ago.
      scene.focus.view = undefined;
      fillView(view, population, scene);
    }
    for (const step of scene.features.afterTick) step();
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

function fillView(view: View, { plain, adjusted, statics }: Population, scene: Scene): void {
  const { quads, shared } = view;
  const total = plain.count + adjusted.count + (statics?.count ?? 0);
  clearQuads(quads, total);
  clearQuads(shared, total);
  clearQuads(view.rotations, total);
  let inClusters = 0;
  if (view.open) {
    placeVisible(quads, listMembers(plain), scene, view, false);
    placeVisible(quads, listMembers(adjusted), scene, view, true);
    if (statics) inClusters = selectStatics(statics, scene, view);
  }
  view.visible = quads.count + inClusters;
  view.skipped = quads.skipped;
  view.culled = total - view.visible - view.skipped;
  view.tick++;
}
