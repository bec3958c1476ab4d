import type { EntityId, World } from 'bitecs';
import type { MarkerStore } from '../../components/marker.ts';
import { fixedNumbers } from '../billboard/active-view.ts';
import { hideQuad, recordAt, skipQuad } from '../billboard/chunk.ts';
import { mixAxes, slide } from '../billboard/edit-record.ts';
import type { Bounds, Feature } from '../billboard/features.ts';
import { getTickContext } from '../billboard/tick-context.ts';
import { ON_TOP } from '../view/batch-key.ts';
import { CENTRE, OPACITY, RIGHT, UP } from '../view/record.ts';
import { NEAR_PLANE } from '../view/view.ts';
import { moveFor, shrinkFor } from './depth-offset.ts';
import { createScreen, measureScreen } from './screen.ts';
import { createSnap } from './snap.ts';

function ramp(distance: number, near: number, far: number, from: number, to: number): number {
  if (distance >= far) return to;
  return distance <= near ? from : from + ((to - from) * (distance - near)) / (far - near);
}

export function createMarkerFeature(world: World, Marker: MarkerStore): Feature {
  const context = getTickContext(world);
  const { stores, chunk, activeView } = context;
  const { records, sortKeys, batchKeys } = chunk;
  const { clip, back, planes, eye, watchingEye } = activeView;
  const { width, height, pivotX, pivotY } = stores.Billboard;
  const { scaleX, scaleY } = stores.Transform;
  const { inPixels, minPixels, maxPixels, offsetX, offsetY, pixelOffsetX, pixelOffsetY } = Marker;
  const { scaleNear, scaleFar, scaleFrom, scaleTo, fadeNear, fadeFar, fadeFrom, fadeTo } = Marker;
  const { snap, depthOffset, onTop } = Marker;
  const screen = createScreen();
  const pixelSize = fixedNumbers(1);
  let measured = 0;
  const snapToPixels = createSnap(context, screen);

  function isSound(eid: EntityId): boolean {
    const scales = scaleNear[eid] + scaleFar[eid] + (scaleFrom[eid] + scaleTo[eid]);
    const fades = fadeNear[eid] + fadeFar[eid] + (fadeFrom[eid] + fadeTo[eid]);
    const offsets = offsetX[eid] + offsetY[eid] + (pixelOffsetX[eid] + pixelOffsetY[eid]);
    const sum = scales + fades + (offsets + (depthOffset[eid] + minPixels[eid]));
    return Math.abs(sum) < Infinity && maxPixels[eid] >= minPixels[eid];
  }

  function measureView(): void {
    measured = activeView.version;
    measureScreen(screen, activeView.view);
    pixelSize[0] = activeView.pixelSize();
  }

  /** A shadow holds still under any camera, so all that counts in pixels is left out. */
  function adjustCaster(index: number, eid: EntityId): void {
    const at = recordAt(index);
    const from = (axis: number): number => records[at + CENTRE + axis] + eye[axis] - watchingEye[axis];
    const distance = Math.hypot(from(0), from(1), from(2));
    const scale = ramp(distance, scaleNear[eid], scaleFar[eid], scaleFrom[eid], scaleTo[eid]);
    const fade = ramp(distance, fadeNear[eid], fadeFar[eid], fadeFrom[eid], fadeTo[eid]);
    mixAxes(records, at, scale, 0, 0, scale);
    slide(records, at, offsetX[eid], offsetY[eid]);
    records[at + OPACITY] *= fade;
    if (inPixels[eid] || fade <= 0) hideQuad(chunk, index);
  }

  /** One long step, so that the record is read and written once. */
  // biome-ignore format: one vector per line
  function adjust(index: number, eid: EntityId): void {
    if (!isSound(eid)) return skipQuad(chunk, index);
    if (activeView.view.shadowsFor) return adjustCaster(index, eid);
    if (measured !== activeView.version) measureView();
    const at = recordAt(index);
    let x = records[at + CENTRE], y = records[at + CENTRE + 1], z = records[at + CENTRE + 2];
    const rightX = records[at + RIGHT], rightY = records[at + RIGHT + 1], rightZ = records[at + RIGHT + 2];
    const upX = records[at + UP], upY = records[at + UP + 1], upZ = records[at + UP + 2];
    const w = clip[3] * x + clip[7] * y + clip[11] * z + clip[15];
    const unitsPerPixel = Math.abs(w) * pixelSize[0];
    let scale = scaleTo[eid], fade = fadeTo[eid];
    if (scale !== scaleFrom[eid] || fade !== fadeFrom[eid]) {
      const distance = Math.sqrt(x * x + y * y + z * z);
      scale = ramp(distance, scaleNear[eid], scaleFar[eid], scaleFrom[eid], scale);
      fade = ramp(distance, fadeNear[eid], fadeFar[eid], fadeFrom[eid], fade);
    }

    const across = (offsetX[eid] + pixelOffsetX[eid] * unitsPerPixel) * scale;
    const along = (offsetY[eid] + pixelOffsetY[eid] * unitsPerPixel) * scale;
    let factor = inPixels[eid] ? scale * unitsPerPixel : scale;
    const ownHeight = Math.abs(height[eid] * scaleY[eid]);
    const least = minPixels[eid] * unitsPerPixel;
    const most = maxPixels[eid] * unitsPerPixel;
    if (factor * ownHeight > most) factor = most / ownHeight;
    else if (factor * ownHeight < least && ownHeight > 0) factor = least / ownHeight;

    x += rightX * across + upX * along; y += rightY * across + upY * along; z += rightZ * across + upZ * along;

    const offset = depthOffset[eid];
    if (offset !== 0) {
      const backX = back[0], backY = back[1], backZ = back[2];
      const toSide = width[eid] * scaleX[eid] * (Math.abs(pivotX[eid] - 0.5) + 0.5);
      const toEnd = ownHeight * (Math.abs(pivotY[eid] - 0.5) + 0.5);
      const rightTilt = rightX * backX + rightY * backY + rightZ * backZ, upTilt = upX * backX + upY * backY + upZ * backZ;
      const depth = -(x * backX + y * backY + z * backZ);
      const nearest = depth - Math.abs(factor) * Math.sqrt((rightTilt * rightTilt + upTilt * upTilt) * (toSide * toSide + toEnd * toEnd));
      const near = -planes[NEAR_PLANE + 3];
      sortKeys[index] -= offset;
      if (activeView.view.orthographic) {
        const move = moveFor(offset, nearest, near);
        x += backX * move; y += backY * move; z += backZ * move;
      } else if (depth > 0) {
        const shrink = shrinkFor(offset, depth, nearest, near);
        x *= shrink; y *= shrink; z *= shrink;
        factor *= shrink;
      }
    }

    records[at + CENTRE] = x; records[at + CENTRE + 1] = y; records[at + CENTRE + 2] = z;
    records[at + RIGHT] = rightX * factor; records[at + RIGHT + 1] = rightY * factor; records[at + RIGHT + 2] = rightZ * factor;
    records[at + UP] = upX * factor; records[at + UP + 1] = upY * factor; records[at + UP + 2] = upZ * factor;
    if (fade !== 1) records[at + OPACITY] *= fade;

    if (snap[eid] && w > 0) snapToPixels(index, eid);
    if (onTop[eid]) batchKeys[index] |= ON_TOP;
    // Behind the eye, a size in pixels means nothing.
    if (fade <= 0 || factor === 0 || (w <= 0 && inPixels[eid])) hideQuad(chunk, index);
  }

  function widen(bounds: Bounds, eid: EntityId): void {
    const scale = Math.max(Math.abs(scaleFrom[eid]), Math.abs(scaleTo[eid]));
    const ownHeight = Math.abs(height[eid] * scaleY[eid]);
    const { radius } = bounds;
    const atLeast = ownHeight > 0 ? (radius * minPixels[eid]) / ownHeight : 0;
    const pixelOffset = Math.abs(pixelOffsetX[eid]) + Math.abs(pixelOffsetY[eid]);
    const offset = Math.abs(offsetX[eid]) + Math.abs(offsetY[eid]);
    bounds.pixels += Math.max(inPixels[eid] ? radius * scale : 0, atLeast) + pixelOffset * scale + snap[eid];
    bounds.radius = ((inPixels[eid] ? 0 : radius) + offset) * scale + Math.abs(depthOffset[eid]);
    if (fadeTo[eid] <= 0) bounds.range = Math.min(bounds.range, fadeFar[eid]);
  }

  return {
    name: 'marker',
    component: Marker,
    adjust,
    widen,
    dependsOnView: true,
  };
}
