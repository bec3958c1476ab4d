import { Facing } from '../../components/billboard.ts';
import { BANK_BITS, type FrameTable } from '../../components/resources/frames.ts';
import { lookUp } from '../../components/resources/id-lookup.ts';
import type { Stores } from '../../components/stores.ts';
import { SOLID } from '../view/batch-key.ts';
import { CENTRE, FRAME, RECORD, RIGHT, STYLE, UP } from '../view/record.ts';
import {
  HEIGHT,
  ROTATION,
  reserveSlimQuads,
  SLIM,
  SLIM_COLOR,
  SLIM_OPACITY,
  WIDTH,
} from '../view/slim-quads.ts';
import { type ActiveView, fixedNumbers } from './active-view.ts';
import { batchKeyOf, createBlendStates, solidStyle } from './appearance.ts';
import { CHUNK, type Chunk } from './chunk.ts';
import type { Features } from './features.ts';
import { CELLS, COLUMNS, NOT_YET, ROWS, type RotationGrid } from './rotation-grid.ts';

/**
 * Gives a slim record to those of `candidates[first..end)` that are in view, unrolled and small enough to take their
 * cell's rotation, and appends the others to the chunk's ids. If they `haveFeatures`, it takes only those with
 * just a material.
 */
export type PlaceSlim = (candidates: Int32Array, first: number, end: number, haveFeatures: boolean) => void;

/** Turning about an axis doesn't move a corner along it, so there a quad's squared height counts only this much. */
const ALONG_AXIS = 0.1;

/** One loop, which reads each column once and writes straight to the view. A bad number fails one of its tests. */
// biome-ignore format: one vector per line
export function createPlaceSlim({ Transform, Billboard, BlendMode }: Stores, { addresses }: FrameTable, chunk: Chunk, activeView: ActiveView, grid: RotationGrid, flags: Uint32Array, features: Features): PlaceSlim {
  const { x, y, z, scaleX, scaleY } = Transform;
  const { width, height, pivotX, pivotY, roll, facing, red, green, blue, opacity, frame, layers } = Billboard;
  const { mode, cutoff, sortBias } = BlendMode;
  const { eye, clip, back } = activeView;
  const { starts, cellMasks, limits } = grid;
  const others = chunk.ids;
  const blendStates = createBlendStates();
  const heightShares = fixedNumbers(8).fill(1).fill(ALONG_AXIS, Facing.AxisX);

  /** Returns where it stopped: at the end, or at a billboard whose facing has no rotations yet. */
  function placeRun(candidates: Int32Array, first: number, end: number, haveFeatures: boolean): number {
    const { view } = activeView;
    const { slim } = view;
    const { ids, records, batchKeys, sortKeys, layers: slimLayers } = slim;
    const rotations = view.rotations.records;
    const cameraLayers = view.layers | 0, byDepth = view.sortByDepth ? 1 : 0;
    let count = slim.count | 0, left = chunk.count | 0, blendModes = slim.blendModes | 0;
    const adjusting = haveFeatures ? features.adjusting | 0 : 0, materialFlag = (features.slim?.flag ?? 0) | 0;
    let lastFrame = 0, address = lookUp(addresses.cells, 0) | 0;

    let index = first;
    for (; index < end; index++) {
      const eid = candidates[index];
      const ownLayers = layers[eid] | 0, turning = facing[eid], start = starts[turning];
      if ((ownLayers & cameraLayers) === 0) continue;
      if (start === NOT_YET) break;
      others[left++ & (CHUNK - 1)] = eid;
      if (start < 0 || roll[eid] !== 0) continue;
      if (adjusting !== 0 && (flags[eid] & adjusting) !== materialFlag) continue;

      let atX = x[eid] - eye[0], atY = y[eid] - eye[1], atZ = z[eid] - eye[2];
      const w = clip[3] * atX + clip[7] * atY + clip[11] * atZ + clip[15];
      const clipX = clip[0] * atX + clip[4] * atY + clip[8] * atZ + clip[12], clipY = clip[1] * atX + clip[5] * atY + clip[9] * atZ + clip[13];
      if (!(Math.abs(clipX) < w && Math.abs(clipY) < w && Math.abs(clip[2] * atX + clip[6] * atY + clip[10] * atZ + clip[14]) < w)) continue;
      const inverse = 0.4999 / w, cellMask = cellMasks[turning];
      const cell = ((((clipY * inverse + 0.5) * ROWS) | 0) * COLUMNS + (((clipX * inverse + 0.5) * COLUMNS) | 0)) & cellMask;

      const across = width[eid] * scaleX[eid], along = height[eid] * scaleY[eid];
      const isCentred = pivotX[eid] === 0.5 && pivotY[eid] === 0.5;
      const wide = isCentred ? across : across * (1 + Math.abs(2 * pivotX[eid] - 1)), tall = isCentred ? along : along * (1 + Math.abs(2 * pivotY[eid] - 1));
      const limit = limits[((turning & 7) * CELLS + cell) | 0] * w;
      if (!(wide * wide + tall * tall * heightShares[turning & 7] < limit * limit)) continue;

      if ((frame[eid] | 0) !== lastFrame) address = lookUp(addresses.cells, (lastFrame = frame[eid] | 0)) | 0;
      const blend = mode[eid], state = blendStates[blend], bias = sortBias[eid];
      const r = red[eid], g = green[eid], b = blue[eid], a = opacity[eid];
      const key = (byDepth ? -(atX * back[0] + atY * back[1] + atZ * back[2]) : Math.sqrt(atX * atX + atY * atY + atZ * atZ)) - bias;
      if ((state | address) < 0 || !(Math.abs(key) + Math.abs(r + g + b + a + cutoff[eid]) < 1e30)) continue;
      // Solid slim quads go unsorted, which only those that can't lie in one plane may.
      if (state === SOLID && (bias !== 0 || cellMask === 0)) continue;

      if (!isCentred) {
        const toCentreX = across * (0.5 - pivotX[eid]), toCentreY = along * (0.5 - pivotY[eid]);
        const from = (start + cell) * RECORD;
        atX += rotations[from + RIGHT] * toCentreX + rotations[from + UP] * toCentreY;
        atY += rotations[from + RIGHT + 1] * toCentreX + rotations[from + UP + 1] * toCentreY;
        atZ += rotations[from + RIGHT + 2] * toCentreX + rotations[from + UP + 2] * toCentreY;
      }
      const at = (count & 0xffffff) * SLIM;
      records[at + WIDTH] = across; records[at + HEIGHT] = along; records[at + ROTATION] = (start + cell) | 0;
      records[at + FRAME] = address >> BANK_BITS;
      records[at + SLIM_COLOR] = r; records[at + SLIM_COLOR + 1] = g; records[at + SLIM_COLOR + 2] = b;
      records[at + STYLE] = state === SOLID ? solidStyle(blend, cutoff[eid], x[eid], z[eid]) : blend;
      records[at + CENTRE] = atX; records[at + CENTRE + 1] = atY; records[at + CENTRE + 2] = atZ;
      records[at + SLIM_OPACITY] = a;
      ids[count] = eid;
      batchKeys[count] = batchKeyOf(state, address);
      sortKeys[count] = key;
      slimLayers[count++] = ownLayers;
      blendModes |= 1 << blend;
      left--;
    }
    slim.count = count;
    slim.blendModes = blendModes;
    chunk.count = left;
    return index;
  }

  return function placeSlim(candidates, first, end, haveFeatures) {
    const { slim } = activeView.view;
    const before = slim.count;
    slim.hasMaterials ||= haveFeatures;
    reserveSlimQuads(slim, end - first);
    for (let next = first; (next = placeRun(candidates, next, end, haveFeatures)) < end; ) grid.fill(facing[candidates[next]]);
    if (haveFeatures) features.slim?.adjustSlim(slim, before);
  };
}
