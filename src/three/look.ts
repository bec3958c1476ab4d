import type { World } from 'bitecs';
import { type ArrayCamera, type Camera, Vector3, type WebGLRenderer } from 'three';
import { getBillboardSets } from '../../systems/billboard/billboard-sets.ts';
import { createBillboardSystem, refillView } from '../../systems/billboard/billboard-system.ts';
import { readCamera } from '../../systems/billboard/read-camera.ts';
import { getDrawList } from '../../systems/queue/draw-list.ts';
import { sliceBlended } from '../../systems/queue/slices.ts';
import type { BackEnd } from '../../systems/three/back-end.ts';
import { getMaterialSwitches } from '../../systems/view/material-parts.ts';
import { createView, type View } from '../../systems/view/view.ts';
import type { CameraEntity } from './camera-entity.ts';
import { readLens } from './lenses.ts';
import { listShadowPasses, type ShadowPass, withShadowViews } from './shadow-cameras.ts';
import { createSights, type Sight, type Sights } from './sights.ts';
import type { Survey } from './survey.ts';

/** Runs the tick and the uploads for three.js's renders. */
export interface Looker {
  sights: Sights;
  /** Of the last render. */
  shadowPasses: ShadowPass[];
  isInUse: (view: View) => boolean;
  /** Returns a sight for each of the camera's eyes. */
  look(backEnd: BackEnd, camera: Camera, survey: Survey): Sight[];
  /** Another render's tick, such as a mirror's, may have moved Static billboards to other clusters since. */
  isStale(sight: Sight): boolean;
  lookAgain(backEnd: BackEnd, sight: Sight): void;
}

/** Never rising, even for an eye that looks another way than the camera that three.js sorts by. */
function depthsOf(cuts: Vector3[], { eye, back }: View): number[] {
  const [from, axis] = [eye, back].map((numbers) => new Vector3().fromArray(numbers));
  let least = Infinity;
  return cuts.map((cut) => (least = Math.min(least, from.dot(axis) - cut.dot(axis))));
}

export function createLooker(world: World, renderer: WebGLRenderer, entity: CameraEntity): Looker {
  const BillboardSystem = createBillboardSystem(world);
  const statics = getBillboardSets(world).statics.clusters.members;
  const newView = (): View => createView(entity.eid, statics);
  const sights = createSights(newView);
  const shadowViews: View[] = [];

  function prepare(backEnd: BackEnd, sight: Sight): void {
    const { view, cuts, lens } = sight;
    sight.staticsVersion = statics.version;
    sight.prepared = sight.copiedDepth = undefined;
    if (!view.open) return;
    const slices = sliceBlended(getDrawList(view), view, cuts);
    sight.prepared = { ...backEnd.prepare(view, lens.inputs.pixelRatio), ...slices };
  }

  function look(backEnd: BackEnd, camera: Camera, survey: Survey): Sight[] {
    const { isArrayCamera, cameras } = camera as ArrayCamera;
    sights.eyesAtOnce = isArrayCamera ? cameras.length : 1;
    const eyes = isArrayCamera
      ? cameras.map((eye) => sights.open(eye, readLens(renderer, eye, eye.viewport)))
      : [sights.open(camera, readLens(renderer, camera))];
    // Only a material can make a billboard cast.
    const lights = getMaterialSwitches(world).MATERIAL ? survey.shadowLights : [];
    const passes = listShadowPasses(renderer, lights, camera, (nth) => (shadowViews[nth] ??= newView()));
    looker.shadowPasses = passes;

    for (const sight of eyes) {
      entity.become(sight);
      if (sight === eyes[0]) {
        withShadowViews(world, passes, sight.view, () => BillboardSystem(world));
        for (const pass of passes) if (pass.view.open) pass.prepared = backEnd.prepare(pass.view, 1);
      } else {
        readCamera(world, sight.view);
        refillView(world, sight.view);
      }
      Object.assign(sight, {
        cuts: depthsOf(survey.cuts, sight.view),
        hasLights: survey.hasLights,
        hasShadows: lights.length > 0,
      });
      prepare(backEnd, sight);
    }
    return eyes;
  }

  const looker: Looker = {
    sights,
    shadowPasses: [],
    isInUse: (view) => shadowViews.includes(view) || [...sights.all].some((sight) => sight.view === view),
    look,
    isStale: ({ staticsVersion }) => statics.changedIn > staticsVersion,
    lookAgain(backEnd, sight) {
      entity.become(sight);
      refillView(world, sight.view);
      prepare(backEnd, sight);
    },
  };
  return looker;
}
