import type { EntityId, World } from 'bitecs';
import type { MarkerStore } from '../../components/marker.ts';
import { getStores } from '../../components/world-state.ts';
import { type Feature, Stage } from '../billboard/features.ts';
import {
  CENTRE,
  hideQuad,
  ON_TOP,
  OPACITY,
  type Quads,
  RECORD,
  RIGHT,
  skipQuad,
  UP,
} from '../billboard/quads.ts';
import type { View } from '../billboard/view.ts';
import { createMoveTowardEye } from './depth-offset.ts';
import { dotAt, scaleAt, slide } from './edit-record.ts';
import { getScreen, type Screen } from './screen.ts';
import { createSnap } from './snap.ts';

function ramp(distance: number, near: number, far: number, from: number, to: number): number {
  if (distance >= far) return to;
  return distance <= near ? from : from + ((to - from) * (distance - near)) / (far - near);
}

export function createMarkerFeature(world: World, Marker: MarkerStore): Feature {
  const stores = getStores(world);
  const { height } = stores.Billboard;
  const { scaleY } = stores.Transform;
  const { inPixels, minPixels, maxPixels, offsetX, offsetY, pixelOffsetX, pixelOffsetY } = Marker;
  const { scaleNear, scaleFar, scaleFrom, scaleTo, fadeNear, fadeFar, fadeFrom, fadeTo } = Marker;
  const { snap, depthOffset, onTop } = Marker;
  const snapToPixels = createSnap(stores);
  const moveTowardEye = createMoveTowardEye(stores, depthOffset);

  function isSound(eid: EntityId): boolean {
    const scales = scaleNear[eid] + scaleFar[eid] + scaleFrom[eid] + scaleTo[eid];
    const fades = fadeNear[eid] + fadeFar[eid] + fadeFrom[eid] + fadeTo[eid];
    const offsets = offsetX[eid] + offsetY[eid] + pixelOffsetX[eid] + pixelOffsetY[eid] + depthOffset[eid];
    return Number.isFinite(scales + fades + offsets + minPixels[eid]) && maxPixels[eid] >= minPixels[eid];
  }

  function adjustQuad(quads: Quads, index: number, eid: EntityId, view: View, screen: Screen): void {
    if (!isSound(eid)) return skipQuad(quads, index);
    const { records } = quads;
    const at = index * RECORD;
    // biome-ignore format: three coordinates
    const x = records[at + CENTRE], y = records[at + CENTRE + 1], z = records[at + CENTRE + 2];
    const distance = Math.sqrt(x * x + y * y + z * z);
    const w = dotAt(records, at + CENTRE, screen.clipW) + screen.clipW[3];
    const unitsPerPixel = Math.abs(w) * screen.unitsPerPixel;
    const scale = ramp(distance, scaleNear[eid], scaleFar[eid], scaleFrom[eid], scaleTo[eid]);
    const fade = ramp(distance, fadeNear[eid], fadeFar[eid], fadeFrom[eid], fadeTo[eid]);

    const across = (offsetX[eid] + pixelOffsetX[eid] * unitsPerPixel) * scale;
    const along = (offsetY[eid] + pixelOffsetY[eid] * unitsPerPixel) * scale;
    if (across !== 0 || along !== 0) slide(records, at, across, along);

    let factor = inPixels[eid] ? scale * unitsPerPixel : scale;
    const ownHeight = Math.abs(height[eid] * scaleY[eid]);
    const least = minPixels[eid] * unitsPerPixel;
    const most = maxPixels[eid] * unitsPerPixel;
    if (factor * ownHeight > most) factor = most / ownHeight;
    else if (factor * ownHeight < least && ownHeight > 0) factor = least / ownHeight;
    scaleAt(records, at + RIGHT, factor);
    scaleAt(records, at + UP, factor);

    if (snap[eid] && w > 0) snapToPixels(records, at, eid, view, screen);
    if (depthOffset[eid] !== 0) moveTowardEye(quads, index, eid, view);
    if (onTop[eid]) quads.groups[index] |= ON_TOP;
    records[at + OPACITY] *= fade;
    // Behind the eye, a size in pixels means nothing.
    if (fade <= 0 || factor === 0 || (w <= 0 && inPixels[eid])) hideQuad(quads, index);
  }

  return {
    component: Marker,
    stage: Stage.Size,
    adjuster(quads, view) {
      const screen = getScreen(world, view as View);
      return (index, eid) => adjustQuad(quads, index, eid, view as View, screen);
    },
    reach(eid, reach) {
      const needsPixels =
        inPixels[eid] || snap[eid] || minPixels[eid] || pixelOffsetX[eid] || pixelOffsetY[eid];
      if (needsPixels || !isSound(eid)) return Infinity;
      const scale = Math.max(1, Math.abs(scaleFrom[eid]), Math.abs(scaleTo[eid]));
      return (reach + Math.hypot(offsetX[eid], offsetY[eid])) * scale + Math.abs(depthOffset[eid]);
    },
    range: (eid) => (fadeTo[eid] <= 0 ? fadeFar[eid] : Infinity),
  };
}
