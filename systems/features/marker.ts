import type { EntityId, World } from 'bitecs';
import type { MarkerStore } from '../../components/marker.ts';
import { getStores, type Stores } from '../../components/world-state.ts';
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
import { dotAt, slide } from './edit-record.ts';
import { getScreen, type Screen } from './screen.ts';

/** How much of the near plane's depth a depth offset stays clear of it. */
const NEAR_MARGIN = 1e-3;
/** A marker often sits exactly between two pixels, where rounding error would make it shiver. */
const SNAP_BIAS = 0.01;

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
    for (let part = at; part < at + 3; part++) {
      records[part + RIGHT] *= factor;
      records[part + UP] *= factor;
    }

    if (snap[eid] && w > 0) snapToPixels(records, at, eid, stores, view, screen);
    if (depthOffset[eid] !== 0) moveTowardEye(quads, index, eid, depthOffset, stores, view);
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

function snapToPixels(
  records: Float32Array,
  at: number,
  eid: EntityId,
  { Billboard, Transform }: Stores,
  { viewport }: View,
  { clipX, clipY, clipW, stepX, stepY }: Screen,
): void {
  const across = Billboard.width[eid] * Transform.scaleX[eid] * Billboard.pivotX[eid];
  const along = Billboard.height[eid] * Transform.scaleY[eid] * Billboard.pivotY[eid];
  let x = clipX[3];
  let y = clipY[3];
  let w = clipW[3];
  for (let part = 0; part < 3; part++) {
    const corner =
      records[at + CENTRE + part] - records[at + RIGHT + part] * across - records[at + UP + part] * along;
    x += corner * clipX[part];
    y += corner * clipY[part];
    w += corner * clipW[part];
  }
  if (!(w > 0)) return;
  const pixelX = ((x / w + 1) * viewport.width) / 2;
  const pixelY = ((y / w + 1) * viewport.height) / 2;
  const moveX = (Math.round(pixelX + SNAP_BIAS) - pixelX) * w;
  const moveY = (Math.round(pixelY + SNAP_BIAS) - pixelY) * w;
  for (let part = 0; part < 3; part++)
    records[at + CENTRE + part] += stepX[part] * moveX + stepY[part] * moveY;
}

/** Scaling about the eye changes a quad's depth and not its picture. The move stops short of the near plane. */
function moveTowardEye(
  { records, keys }: Quads,
  index: number,
  eid: EntityId,
  depthOffset: Float32Array,
  { Billboard, Transform }: Stores,
  { back, planes, orthographic }: View,
): void {
  const at = index * RECORD;
  const across = Billboard.width[eid] * Transform.scaleX[eid] * (Math.abs(Billboard.pivotX[eid] - 0.5) + 0.5);
  const along = Billboard.height[eid] * Transform.scaleY[eid] * (Math.abs(Billboard.pivotY[eid] - 0.5) + 0.5);
  const leanAcross = dotAt(records, at + RIGHT, back);
  const leanAlong = dotAt(records, at + UP, back);
  const lean = Math.sqrt(
    (leanAcross * leanAcross + leanAlong * leanAlong) * (across * across + along * along),
  );
  const depth = -dotAt(records, at + CENTRE, back);
  const near = -planes[19] + Math.max(Math.abs(planes[19]), +orthographic) * NEAR_MARGIN;
  keys[index] -= depthOffset[eid];

  if (orthographic) {
    const move = Math.min(depthOffset[eid], Math.max(depth - lean - near, 0));
    for (let part = 0; part < 3; part++) records[at + CENTRE + part] += back[part] * move;
  } else if (depth > 0) {
    const factor = Math.max(1 - depthOffset[eid] / depth, near / Math.max(depth - lean, near));
    for (let part = at; part < at + 3; part++) {
      records[part + RIGHT] *= factor;
      records[part + UP] *= factor;
      records[part + CENTRE] *= factor;
    }
  }
}
